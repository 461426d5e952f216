import type { Ask } from "../asks.js";
import { type History, isDeserted, isSame, isSlow, peopleIn, seatIn } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

const removedIn = (state: any): string[] => state.removed?.map(({ playerId }: any) => playerId) ?? [];
const botsIn = (state: any) =>
  Object.values<any>(state.seats)
    .flatMap(({ side, level }) => (level ? `${side} ${level}` : []))
    .sort();

export function rematchRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const offers = new WeakMap<Line, Map<string, any>>();
  const offersOf = (line: Line) => offers.get(line) ?? offers.set(line, new Map()).get(line)!;
  const isKeptApart = (state: any, playerId: string, since: number) =>
    peopleIn(state).some((other) => other !== playerId && history.mayBeApart(playerId, other, since));

  function made(roomId: string, state: any, lastRoomId: string) {
    const { state: last, storedAt } = matches.get(lastRoomId)!;
    const earlier = [...matches.values()].filter((one) => one.lastRoomId === lastRoomId && one.roomId !== roomId);
    const people = peopleIn(state);
    const isSameGroup =
      last.result &&
      people.every((id) => seatIn(last, id) && !state.seats[seatIn(state, id)!].ready) &&
      state.options.private === last.options.private;
    expect(
      isSameGroup && earlier.length < 4,
      "A rematch is for the last match's players, as private as it was",
      roomId,
    );
    expect(
      earlier.length > 0 || isSame(removedIn(state), removedIn(last)),
      "Whoever was removed stays so in a rematch",
      roomId,
    );
    if (state.game !== last.game) return;
    const sideIn = (one: any, id: string) => one.seats[seatIn(one, id)!].side;
    const isAsBefore =
      isSame({ ...state.options, seeded: 0 }, { ...last.options, seeded: 0 }) &&
      people.every((id) => sideIn(state, id) === sideIn(last, id)) &&
      isSame(botsIn(state), botsIn(last)) &&
      (state.hostId === last.hostId || !people.includes(last.hostId)) &&
      (!state.rated || !last.quickMatch);
    expect(isAsBefore, "A rematch has the same options, sides, bots and host", roomId, lastRoomId);
    for (const id of earlier.length > 0 ? [] : peopleIn(last).filter((one) => !people.includes(one)))
      expect(isKeptApart(last, id, storedAt - 120_000), "Nobody is left out of a rematch without a cause", roomId, id);
  }

  function checkOffer(roomId: string) {
    history.whenGentle(`rematch ${roomId}`, () => {
      const { offer, isOpen, isWithdrawn, leftOut = [] } = history.read(`rematch:${roomId}`) ?? {};
      if (!isOpen || history.facts.has(`may be erased ${offer.playerId}`)) return;
      const [{ state }, next] = [matches.get(roomId)!, matches.get(offer.nextRoomId)!];
      const hasGone = isDeserted(next.state) && next.state.lobby.absent[offer.playerId]?.until === null;
      expect(
        isWithdrawn || !hasGone || !history.isOld(next.changedAt, 2000),
        "An offer goes with whoever made it",
        roomId,
        offer.nextRoomId,
      );
      for (const line of matches.get(roomId)!.removedAt ? [] : history.viewersOf(roomId)) {
        if ([...leftOut, ...removedIn(state)].includes(line.playerId)) continue;
        const shown = offersOf(line).get(roomId)?.nextRoomId;
        expect(
          shown === (isWithdrawn ? undefined : offer.nextRoomId),
          "Every viewer is told of a rematch's offer",
          roomId,
          line.playerId,
        );
      }
    });
  }

  /** Someone is ready only by their own word: for this room, for a rematch of this game, or by a slow challenge. */
  function readied(roomId: string, state: any, playerId: string) {
    const { lastRoomId, version } = matches.get(roomId)!;
    const isForIt = (asked: any) =>
      asked.roomId === lastRoomId && (asked.game ?? matches.get(lastRoomId!)!.state.game) === state.game;
    // Coming back to a rematch gives back the ready that going away took.
    const wasReady = history
      .statesOf(roomId)
      .slice(0, -1)
      .some((one) => one.seats[seatIn(one, playerId)!]?.ready);
    const hasCause =
      (wasReady && history.statesOf(roomId).at(-2).lobby?.absent[playerId]) ||
      asks.isOpen(playerId, "ready", (asked) => asked.roomId === roomId) ||
      (lastRoomId && asks.of(playerId, "rematch").some(({ payload, pending }) => pending > 0 && isForIt(payload))) ||
      (!lastRoomId && isSlow(state) && version < 20 && peopleIn(history.statesOf(roomId)[0]).length === 2);
    expect(hasCause, "Nobody is made ready unasked", roomId, playerId);
  }

  const lastOf = ({ payload }: Ask) => matches.get(payload.roomId)!.state;

  return {
    stored: {
      rematch(roomId, before, after) {
        checkOffer(roomId);
        if (!after?.isOpen || before?.isOpen) return;
        const open = history.read(`chat:${roomId}`)?.filter(({ hearers }: any) => !hearers) ?? [];
        expect(matches.has(after.offer.nextRoomId), "An open offer has its room", roomId, after.offer.nextRoomId);
        const nextState = matches.get(after.offer.nextRoomId)!.state;
        const hasBegun = nextState.phase !== "lobby";
        history.whenGentle(`carried ${roomId}`, () => {
          const next = history.read(`chat:${after.offer.nextRoomId}`) ?? [];
          for (const { id, playerId, text, spectator } of matches.get(after.offer.nextRoomId)!.removedAt ? [] : open) {
            // Whoever speaks in the old room while the next match is on, without a seat in it, is its spectator.
            const isOnlooker = !spectator && hasBegun && !seatIn(nextState, playerId);
            const isThere = next.some((one: any) => one.id === id && (!one.spectator || isOnlooker));
            expect(
              isThere || history.facts.has(`may be erased ${playerId}`),
              "A group's chat goes with it",
              roomId,
              text,
            );
          }
        });
      },
    },
    accepted: {
      rematch: (ask, { roomId }) =>
        matches.get(roomId)!.lastRoomId === ask.payload.roomId && seatIn(lastOf(ask), ask.playerId),
      joinRoom: ({ payload }) => (checkOffer(payload.roomId), true),
    },
    refused: {
      NO_REMATCH: (ask) => isKeptApart(lastOf(ask), ask.playerId, matches.get(ask.payload.roomId)!.storedAt - 120_000),
      "rematch NOT_SEATED": (ask, since) =>
        history.statesOf(ask.payload.roomId, since).some((one) => !seatIn(one, ask.playerId)),
    },
    told: {
      rematchOffered(line, offer) {
        offersOf(line).set(offer.roomId, offer);
        const isLeftOut = history
          .since(`rematch:${offer.roomId}`, world.now - history.graceMs)
          .every((one) => !one?.isOpen || one.leftOut?.includes(line.playerId));
        const isRemoved = removedIn(matches.get(offer.roomId)!.state).includes(line.playerId!);
        expect(
          !isLeftOut && !isRemoved,
          "Whoever is kept out of a rematch is not told of it",
          offer.roomId,
          line.playerId,
        );
      },
      rematchWithdrawn: (line, { roomId }) => offersOf(line).delete(roomId),
    },
    room({ match: { roomId, state, lastRoomId }, before, events }) {
      if (!before && lastRoomId) made(roomId, state, lastRoomId);
      if (lastRoomId && state.phase === "lobby") checkOffer(lastRoomId);
      for (const { seatId } of events.filter(({ type }) => type === "ready"))
        if (state.seats[seatId]?.bot === false) readied(roomId, state, state.seats[seatId].playerId);
    },
  };
}
