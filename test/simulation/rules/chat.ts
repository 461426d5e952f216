import type { Ask } from "../asks.js";
import { type History, isInForce, seatIn } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

/** As `games/secrets.js` has it. */
function voiceIn(state: any, playerId: string, turnNumber = state.turn?.number) {
  const seatId = seatIn(state, playerId);
  if (state.game !== "secrets" || !seatId) return "open";
  return turnNumber % 3 === 1 ? "private" : turnNumber === 2 && seatId === "red1" ? "silenced" : "open";
}
const isRemoved = (state: any, playerId?: string) => state.removed?.some((one: any) => one.playerId === playerId);

export function chatRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const heard = new WeakMap<Line, Set<string>>();

  function said(roomId: string, { playerId, text, name, spectator, hearers }: any) {
    const { payload, sentAt } = asks.of(playerId, "chat").find((ask) => ask.payload.text === text)!;
    const { state, lastRoomId } = matches.get(roomId)!;
    if (payload.roomId !== roomId) {
      const isNear = lastRoomId || matches.get(payload.roomId)!.lastRoomId;
      return expect(
        isNear && !history.whispers.has(text),
        "Only open chat is carried to a group's other room",
        roomId,
        text,
      );
    }
    const states = history.statesOf(roomId, sentAt);
    const fits = (one: any) => {
      const voice = voiceIn(one, playerId);
      const isHeardRightly =
        one.game === "moonrise" || (voice !== "silenced" && (voice === "private") === Boolean(hearers));
      const isNamed = name.startsWith(one.seats[seatIn(one, playerId)!]?.name ?? "");
      const isWatching = one.phase === "playing" && !seatIn(one, playerId);
      return isHeardRightly && isNamed && spectator === isWatching && !isRemoved(one, playerId);
    };
    // It may have come back from the group's next room.
    const mayBeCarried = state.phase === "finished" && history.read(`rematch:${roomId}`) && !hearers && !spectator;
    expect(mayBeCarried || states.some(fits), "A message is kept as its speaker may speak", roomId, text);
    // Some people name a turn that has yet to come.
    const known = history.statesOf(roomId, 0).slice(0, 1 - states.length || undefined);
    const wasWhispered =
      known.some(({ turn }) => turn && turn.number === payload.turnNumber) &&
      voiceIn(state, playerId, payload.turnNumber) === "private";
    expect(hearers || !wasWhispered, "What was written in private is not said aloud", roomId, text);
    if (hearers) history.whispers.set(text, hearers);
  }

  function checkHeard(roomId: string) {
    history.whenGentle(`chat ${roomId}`, () => {
      const { state, removedAt } = matches.get(roomId)!;
      for (const line of removedAt ? [] : history.viewersOf(roomId)) {
        const viewerId = line.playerId!;
        if (history.statesOf(roomId).some((one) => isRemoved(one, viewerId))) continue;
        for (const { id, text, playerId, spectator, hearers, at } of history.read(`chat:${roomId}`) ?? []) {
          const isKeptFrom =
            (hearers && !hearers.includes(viewerId)) ||
            (spectator &&
              state.phase !== "finished" &&
              history.statesOf(roomId).some((one) => seatIn(one, viewerId))) ||
            history.since(`blocks:${viewerId}`, at - 2000).some((list) => list?.playerIds.includes(playerId)) ||
            history.facts.has(`may be erased ${playerId}`);
          const isTold = heard.get(line)?.has(`${roomId} ${id}`);
          expect(isKeptFrom || isTold, "A viewer hears all the chat that they may", roomId, viewerId, text);
        }
      }
    });
  }

  const statesFor = ({ payload }: Ask, since: number) => history.statesOf(payload.roomId, since);

  return {
    stored: {
      chat(roomId, was = [], is = []) {
        const isIn = (list: any[]) => (one: any) => list.some(({ id }) => id === one.id);
        for (const message of is.filter((one: any) => !isIn(was)(one))) said(roomId, message);
        const { state, removedAt } = matches.get(roomId)!;
        const mayGo = is.length === 100 || (is.length === 0 && (removedAt || state.result || state.phase === "lobby"));
        expect(was.every(isIn(is)) || mayGo || history.facts.has(`closes ${roomId}`), "No message vanishes", roomId);
        checkHeard(roomId);
      },
    },
    accepted: {
      chat: ({ playerId, sentAt }, _, line) =>
        history.since(`player:${playerId}`, sentAt).some((player) => !isInForce(player?.sanctions?.mute, world.now)) &&
        history.isWithinRate(`chat ${playerId} ${line.openedAt}`, 20, 5),
      joinRoom: ({ payload }) => (checkHeard(payload.roomId), true),
    },
    refused: {
      SILENCED: (ask, since) =>
        statesFor(ask, since).some((one) => one.game === "moonrise" || voiceIn(one, ask.playerId) === "silenced"),
      "chat REMOVED": (ask, since) => statesFor(ask, since).some((one) => isRemoved(one, ask.playerId)),
      "chat STALE_TURN": (ask, since) => statesFor(ask, since).at(-1).turn?.number !== ask.payload.turnNumber,
      "chat SERVER_FULL": () => !history.isGentle,
    },
    told: {
      chat(line, { roomId, messages }) {
        if (!heard.has(line)) heard.set(line, new Set());
        for (const { id } of messages) heard.get(line)!.add(`${roomId} ${id}`);
        const isOut = history
          .statesOf(roomId, world.now - history.graceMs)
          .every((one) => isRemoved(one, line.playerId));
        expect(!isOut, "Someone who has been removed hears no chat", roomId, line.playerId);
      },
    },
    room: ({ match, before }) => match.state.result && !before?.result && checkHeard(match.roomId),
  };
}
