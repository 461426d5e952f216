import { type History, isDeserted, isSame, isSlow, peopleIn, seatIn } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

/** What a player's row says of a room in this state. */
function gistOf(state: any, playerId: string) {
  const seatId = seatIn(state, playerId);
  if (!seatId || state.phase === "finished" || isDeserted(state)) return null;
  const { phase, turn, paused, seats, tournament } = state;
  return {
    phase,
    isMyTurn: turn?.secret && !paused ? undefined : !paused && Boolean(turn?.seatIds.includes(seatId)),
    awaitsReady: phase === "lobby" && !seats[seatId].ready && peopleIn(state).length > 1 ? true : undefined,
    deadline: (!paused && turn?.deadline) || null,
    isSlow: isSlow(state),
    tournamentId: tournament?.tournamentId,
    paused: paused ?? undefined,
  };
}

export function myRoomRules(history: History): FeatureRules {
  const { world, matches, expect } = history;
  const watchers = new WeakMap<Line, { since: number; versions: Map<string, number> }>();

  function checkRow(playerId: string, roomId: string, version: number, row: any) {
    const state = history.statesOf(roomId)[version];
    if (!row && (matches.get(roomId)!.removedAt || history.facts.has(`closes ${roomId}`) || !state)) return;
    const gist: any = state && gistOf(state, playerId);
    const others = Object.values<any>(state?.seats ?? {}).filter((seat) => seat.playerId !== playerId);
    const isRight =
      gist && row
        ? Object.keys(gist).every(
            (key) => (key === "isMyTurn" && gist[key] === undefined) || isSame(gist[key], row[key]),
          ) &&
          isSame(
            ...([others, row.others].map((some) =>
              some.map(({ name, holidayUntil }: any) => [name, holidayUntil || 0]),
            ) as [any, any]),
          )
        : gist === row;
    expect(isRight, "A player's row is true of its room", roomId, playerId, row, gist);
  }

  function checkList(playerId: string, rows: any[], since: number) {
    for (const row of rows) checkRow(playerId, row.roomId, row.version, row);
    const urgencies = rows.map(({ isMyTurn, awaitsReady, phase, deadline }) => [
      isMyTurn || awaitsReady ? 0 : phase === "playing" ? 1 : 2,
      deadline ?? Infinity,
    ]) as [number, number][];
    const isInOrder = urgencies.every(
      ([group, deadline], at) =>
        at === 0 ||
        group > urgencies[at - 1]![0] ||
        (group === urgencies[at - 1]![0] && deadline >= urgencies[at - 1]![1]),
    );
    expect(isInOrder, "A player's list has the most urgent first", playerId);
    for (const { roomId, state, removedAt, storedAt } of matches.values()) {
      if (removedAt || storedAt >= since || !seatIn(state, playerId)) continue;
      const isListed = rows.some((row) => row.roomId === roomId);
      expect(
        isListed === Boolean(gistOf(state, playerId)),
        "A player's list has just their unfinished rooms",
        roomId,
        playerId,
      );
    }
    return true;
  }

  return {
    served: {
      watchMyRooms({ playerId, sentAt }, { rooms }, line) {
        if (!watchers.has(line)) watchers.set(line, { since: world.now, versions: new Map() });
        return checkList(playerId, rooms, sentAt);
      },
      "POST /rooms/:id/close"({ payload: { id }, sentAt }) {
        const { state, version } = matches.get(id)!;
        const isFirst =
          history.asks.of("admin", "POST /rooms/:id/close").filter(({ payload }) => payload.id === id).length === 1;
        if (!state.result && isFirst)
          for (const playerId of peopleIn(state)) expectRow(id, playerId, version + 1, sentAt);
        return true;
      },
    },
    told: {
      myRoom(line, { roomId, version, room }) {
        const versions = watchers.get(line)?.versions;
        versions?.set(roomId, Math.max(version, versions.get(roomId) ?? 0));
        checkRow(line.playerId!, roomId, version, room);
      },
    },
    room({ match: { roomId, state, version }, before }) {
      // Whoever has a live match open learns its turns from the room.
      const isLiveMove = before?.turn && state.turn && !isSlow(state) && isSame(peopleIn(before), peopleIn(state));
      for (const playerId of history.isGentle ? new Set([...peopleIn(before), ...peopleIn(state)]) : []) {
        if (isLiveMove && history.asks.of(playerId, "joinRoom").some(({ payload }) => payload.roomId === roomId))
          continue;
        if (!isSame(before && gistOf(before, playerId), gistOf(state, playerId)))
          expectRow(roomId, playerId, version, world.now);
      }
    },
    async look(get, playerId, token) {
      const since = world.now;
      const page = await get("/me/rooms", token);
      if (page) checkList(playerId, page.rooms, since);
    },
  };

  function expectRow(roomId: string, playerId: string, version: number, at: number) {
    history.whenGentle(`row ${roomId} ${playerId}`, () => {
      for (const line of history.settledLines(playerId)) {
        const { since = Infinity, versions } = watchers.get(line) ?? {};
        expect(
          since >= at || versions!.get(roomId)! >= version,
          "A watched list of one's rooms follows them",
          roomId,
          playerId,
        );
      }
    });
  }
}
