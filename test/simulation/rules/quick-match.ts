import { type History, isSame, isSlow, peopleIn, seatIn } from "../history.js";
import type { FeatureRules } from "./features.js";

const PATIENCE_MS = 8000;

/** The third match that someone calls off earns half a minute's wait, and each further one doubles it. */
function waitAfter(callOffs: any[] = []) {
  return callOffs.length < 3 ? 0 : callOffs.at(-1).at + Math.min(600_000, 30_000 * 2 ** (callOffs.length - 3));
}

export function quickMatchRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const roomsByKey = new Map<string, string>();
  const late = new Set<string>();
  const searchOf = (playerId: string) => history.read(`search:${playerId}`);

  function paired(roomId: string, state: any) {
    expect(
      state.game === "wet-paint" || (state.rated && state.options.turnSeconds > 0),
      "A quick match is rated, and has a clock",
      roomId,
    );
    const searches = peopleIn(state).map((playerId) => {
      const search = history
        .since(`search:${playerId}`, world.now - 70_000)
        .findLast((one) => one?.claim?.roomId === roomId);
      const { side } = state.seats[seatIn(state, playerId)!];
      expect(
        search?.game === state.game && (search.side ?? side) === side,
        "A quick match is the one that was asked for",
        roomId,
        playerId,
      );
      // A search remembers its latest eight commands, and a player the latest 32 that have been spent.
      const isFlooded = history.since(`search:${playerId}`, 0).some((one) => one?.commandKeys.length === 8);
      for (const key of isFlooded ? [] : (search?.commandKeys ?? [])) {
        const spent = new Set(history.since(`player:${playerId}`, 0).flatMap((one) => one?.commandKeys ?? []));
        const isForgotten = [...spent].slice(0, -32).includes(key);
        const isOnly = (roomsByKey.get(playerId + key) ?? roomId) === roomId;
        expect(isOnly || isForgotten, "A search finds one match", roomId, playerId);
        roomsByKey.set(playerId + key, roomId);
      }
      // A search keeps its place while it lasts, so the wait is that of when it began.
      const all = history.since(`search:${playerId}`, 0);
      const unbroken = all.slice(0, all.lastIndexOf(search) + 1 || undefined);
      const { askedAt = 0, letDownIn } = unbroken[unbroken.findLastIndex((one) => !one) + 1] ?? {};
      const [owed] = history.since(`call-offs:${playerId}`, askedAt - history.graceMs).map(waitAfter);
      const isExcused = letDownIn || unbroken.slice(-20).some((one) => one?.letDownIn);
      expect(isExcused || owed! <= world.now, "Whoever keeps calling matches off waits", roomId, playerId);
      return search ?? {};
    });
    const waited = (world.now - Math.min(...searches.map(({ since }) => since))) / 1000;
    const gap = Math.abs(searches[0].rating - searches[1].rating);
    const wasChanged = peopleIn(state).some(
      (id) => asks.of(id, "quickMatch").filter(({ sentAt }) => sentAt > world.now - 20_000).length > 1,
    );
    expect(wasChanged || !(gap > 100 + 50 * waited), "Quick match pairs close ratings first", roomId);
  }

  function checkTabs(playerId: string) {
    history.whenGentle(`search ${playerId}`, () => {
      const search = searchOf(playerId);
      const lines = history.lines.get(playerId) ?? [];
      const isHere = lines.some(({ closedAt = world.now }) => closedAt > world.now - 2000);
      expect(isHere || !search || search.claim, "A search ends with its connections", playerId);
      if (search?.claim && !seatIn(matches.get(search.claim.roomId)?.state ?? { seats: {} }, playerId)) return;
      if (search?.claim && !history.isOld(matches.get(search.claim.roomId)!.changedAt, 2000)) return;
      for (const { told } of search?.claim && matches.get(search.claim.roomId)!.state.result
        ? []
        : history.settledLines(playerId)) {
        const shown = told.searchChanged?.search;
        const expected = search && [search.game, search.side, search.claim?.roomId ?? null];
        expect(
          isSame(shown ? [shown.game, shown.as, shown.roomId] : undefined, expected),
          "Every tab follows its player's search",
          playerId,
          shown,
        );
      }
    });
  }

  function checkPaired(playerId: string) {
    const since = world.now - PATIENCE_MS;
    const waiting = ([id]: [string, any]) =>
      history
        .since(`search:${id}`, since)
        .every(
          (one, _, [first]) =>
            one && !one.claim && one.place < since && one.game === first.game && one.side === first.side,
        );
    const all = history.all("search").filter(waiting);
    const own = all.find(([id]) => id === playerId)?.[1];
    if (!own || history.since("hall:state", since - 4000).some((hall) => hall?.isPaused)) return;
    for (const [id, { game, side, rating }] of all) {
      const fits =
        id !== playerId &&
        game === own.game &&
        (side === null || side !== own.side) &&
        Math.abs(rating - own.rating) < 300;
      expect(
        !fits || history.mayBeApart(id, playerId, since - 40_000),
        "Two who wait for each other are paired",
        playerId,
        id,
      );
    }
  }

  return {
    stored: {
      search(id, before, after) {
        checkTabs(id);
        if (!after) return;
        const isAsked = asks
          .of(id, "quickMatch")
          .some(({ payload }) => payload.game === after.game && (payload.as ?? null) === after.side);
        // Anyone may take a free seat in a quick match's lobby, and be let down there.
        expect(isAsked || (after.letDownIn && !after.side), "A search is for what was asked", id);
        if (before?.claim && after.claim)
          expect(before.claim.roomId === after.claim.roomId, "A search is claimed once", id);
        if (before?.game === after.game && !after.claim && !before.claim)
          expect(after.place <= before.place, "Asking again costs no place in the queue", id);
        history.whenGentle(`waits ${id}`, () => checkPaired(id), PATIENCE_MS + 500);
      },
      "call-offs"(id, was = [], is = []) {
        const roomIds = is.map(({ roomId }: any) => roomId);
        expect(new Set(roomIds).size === is.length, "A match is counted against a player once", id);
        for (const { roomId } of is.slice(was.length)) {
          const { state } = matches.get(roomId)!;
          expect(
            state.quickMatch && (late.has(`${roomId} ${id}`) || state.phase !== "lobby"),
            "Only whoever let others down is counted",
            roomId,
            id,
          );
        }
      },
    },
    accepted: {
      quickMatch: ({ playerId, payload, sentAt, lines }) =>
        !history.isGentle ||
        lines.length > 1 ||
        lines[0]!.closedAt ||
        history.mayBeOut(playerId, sentAt) ||
        history
          .since(`search:${playerId}`, sentAt)
          .some((one) => one?.claim || isSame([one?.game, one?.side], [payload.game, payload.as ?? null])),
      cancelQuickMatch: ({ playerId, sentAt }) =>
        history.since(`search:${playerId}`, sentAt).some((one) => !one || one.holders.length === 0),
    },
    told: { welcome: ({ playerId }) => checkTabs(playerId!) },
    room({ match: { roomId, state }, before, events }) {
      const at = world.now;
      if (!before && state.quickMatch) paired(roomId, state);
      for (const { playerId } of state.quickMatch ? events.filter(({ reason }) => reason === "late") : []) {
        late.add(`${roomId} ${playerId}`);
        history.whenGentle(`late ${roomId} ${playerId}`, () => {
          const isCounted = history.read(`call-offs:${playerId}`)?.some((one: any) => one.roomId === roomId);
          expect(
            isCounted || history.facts.has(`erased ${playerId}`),
            "Whoever lets a quick match down is counted",
            roomId,
            playerId,
          );
        });
      }
      for (const playerId of before?.phase === "lobby" && state.turn && !isSlow(state) ? peopleIn(state) : []) {
        history.whenGentle(`plays ${playerId}`, () => {
          const search = searchOf(playerId);
          expect(
            !search || search.askedAt >= at - 1000 || search.claim?.roomId === roomId,
            "A search ends when its player begins a live match",
            roomId,
            playerId,
          );
        });
      }
      for (const playerId of state.lobby?.letDown && !before?.lobby?.letDown && state.quickMatch
        ? peopleIn(state)
        : []) {
        history.whenGentle(`let down ${playerId}`, () => {
          const hasStayed =
            history.viewersOf(roomId).some((line) => line.playerId === playerId && line.rooms.get(roomId)! < at) &&
            history.statesOf(roomId, at + 1).every((one) => seatIn(one, playerId) && !one.lobby?.absent[playerId]);
          expect(
            !hasStayed || history.since(`search:${playerId}`, at).some(Boolean),
            "Whoever is let down is put back in the queue",
            roomId,
            playerId,
          );
        });
      }
    },
  };
}
