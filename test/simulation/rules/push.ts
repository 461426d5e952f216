import { type History, type Match, SLOW_TURN_GRACE_MS, hashOf, isSlow, peopleIn, seatIn } from "../history.js";
import { RETRY_AFTER_MS } from "../fleet.js";
import type { FeatureRules } from "./features.js";

const isAwaitedIn = (state: any, playerId: string) =>
  isSlow(state) &&
  !state.paused &&
  state.turn &&
  (state.turn.secret || state.turn.seatIds.includes(seatIn(state, playerId)));

export function pushRules(history: History): FeatureRules {
  const { world, asks, expect } = history;
  const byTopic = new Map<string, Match>();
  /** By endpoint and room: the latest try. */
  const tries = new Map<string, { turn: number; status: number; at: number }>();
  const goneAt = new Map<string, number>();
  /** By endpoint. It has several when one browser has been several players. */
  const subscribers = new Map<string, Set<string>>();
  const endpointsIn = (list: any[] = []): string[] => list.map(({ endpoint }) => endpoint);
  const isSignedOut = (playerId: string, { deviceId }: any) => history.facts.has(`signed out ${playerId} ${deviceId}`);

  /** Every browser that has wanted it since then has had a try since then. */
  function expectTries(match: Match, since: number, rule: string, only?: string) {
    const { roomId, state } = match;
    for (const playerId of match.removedAt || state.turn?.secret ? [] : peopleIn(state)) {
      if (!history.statesOf(roomId, since + 2).every((one) => isAwaitedIn(one, playerId))) continue;
      const lists = history.since(`push:${playerId}`, since);
      for (const one of lists.at(-1) ?? []) {
        const { endpoint } = one;
        if (isSignedOut(playerId, one) || (only ?? endpoint) !== endpoint) continue;
        const isWanted = lists.every((list) => endpointsIn(list).includes(endpoint));
        expect(!isWanted || (tries.get(`${endpoint} ${roomId}`)?.at ?? 0) > since, rule, roomId, playerId, endpoint);
      }
    }
  }

  return {
    stored: {
      push(id, was = [], is = []) {
        for (const one of endpointsIn(is)) subscribers.set(one, (subscribers.get(one) ?? new Set<string>()).add(id));
        expect(
          new Set(endpointsIn(is)).size === is.length && is.length <= 5,
          "A player has five browsers at most, each once",
          id,
        );
        expect(
          endpointsIn(is).every((one) => one.startsWith("https://fcm.")),
          "Only a push service is subscribed",
          id,
        );
        for (const one of history.facts.has(`erased ${id}`) ? [] : was) {
          const hasCause =
            endpointsIn(is).includes(one.endpoint) ||
            (was.length === 5 && is.length === 5 && one === was[0]) ||
            isSignedOut(id, one) ||
            goneAt.has(one.endpoint) ||
            asks
              .of(id, "unsubscribePush")
              .some(({ payload, pending }) => pending > 0 && payload.endpoint === one.endpoint);
          expect(hasCause, "No subscription vanishes", id, one.endpoint);
        }
      },
      "push-keys": (_, before) => expect(!before, "The keys for notifications never change"),
    },
    accepted: {
      subscribePush: ({ playerId, payload, sentAt, lines }) =>
        history
          .since(`push:${playerId}`, sentAt)
          .flat()
          .some(
            (one) =>
              one?.endpoint === payload.subscription.endpoint &&
              lines.some(({ deviceId }) => deviceId === one.deviceId),
          ),
      unsubscribePush: ({ playerId, payload, sentAt }) =>
        history.since(`push:${playerId}`, sentAt).some((list) => !endpointsIn(list).includes(payload.endpoint)),
    },
    room({ match, before }) {
      const { roomId, state } = match;
      if (!before) byTopic.set(hashOf(roomId, 22), match);
      if (!isSlow(state) || !state.turn || state.turn.number === before?.turn?.number) return;
      const since = world.now - 1;
      history.whenGentle(
        `turn ${roomId}`,
        () => expectTries(match, since, "Every browser is notified of a slow game's turn"),
        SLOW_TURN_GRACE_MS,
      );
    },
    pushed(endpoint, { Topic: topic, TTL: seconds }, status) {
      const [match, owners, at] = [byTopic.get(topic)!, [...(subscribers.get(endpoint) ?? [])], world.now];
      const { roomId } = match;
      const wanting = owners.filter((id) =>
        history.since(`push:${id}`, at - history.graceMs).some((list) => endpointsIn(list).includes(endpoint)),
      );
      expect(wanting.length > 0, "Only a browser that wants it is notified", endpoint);
      const states = history.statesOf(roomId, at - history.graceMs);
      const awaited = states.filter((one) => wanting.some((id) => isAwaitedIn(one, id)));
      expect(awaited.length > 0, "Only whoever is awaited in a slow game is notified", roomId, endpoint);
      // The turn may have run out while its sender was stalled.
      const isLate = awaited.some(({ turn }) => turn.deadline <= at);
      expect(seconds > 0 || isLate, "A notification waits for its browser while the turn lasts", roomId, endpoint);
      // It is unclear which of two quick turns this is for.
      const turns = new Set<number>(awaited.map(({ turn }) => turn.number));
      const [turn, last] = [turns.size === 1 ? [...turns][0]! : NaN, tries.get(`${endpoint} ${roomId}`)];
      tries.set(`${endpoint} ${roomId}`, { turn, status, at });
      if (status === 410) goneAt.set(endpoint, at);
      if (owners.length > 1) return;
      const playerId = owners[0]!;
      if (last?.turn === turn && history.isGentle) {
        const isDue = last.status === 500 || (last.status === 429 && at >= last.at + RETRY_AFTER_MS - 500);
        expect(isDue, "A turn is notified again only if that failed, and when the service allows", roomId, playerId);
      }
      const isSameTurn = () => match.state.turn?.number === turn;
      if (!(last && last.status >= 429) && status >= 429)
        history.whenGentle(
          `retry ${endpoint} ${roomId}`,
          () => isSameTurn() && expectTries(match, at, "A notification that fails is tried again", endpoint),
          status === 429 ? RETRY_AFTER_MS + 18_000 : 20_000,
        );
      if (status === 410)
        history.whenGentle(`gone ${endpoint}`, () => {
          const isDropped = history.since(`push:${playerId}`, at).some((list) => !endpointsIn(list).includes(endpoint));
          expect(isDropped, "A browser that has gone is forgotten", playerId, endpoint);
        });
    },
  };
}
