import { type History, isDeserted, isSame } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

const isOnList = (state: any, { game = state.game, phase = state.phase }: any) =>
  !state.options.private && !state.result && !isDeserted(state) && state.game === game && state.phase === phase;

export function roomListRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  const watched = new WeakMap<Line, Map<string, any>>();
  const listsOf = (line: Line) => watched.get(line) ?? watched.set(line, new Map()).get(line)!;
  const isBusyWith = (line: Line, event: string, since: number) =>
    asks
      .of(line.playerId!, event)
      .some(({ lines, pending, sentAt }) => lines.includes(line) && (pending > 0 || sentAt > since - 12_000));

  function checkPage(query: any, { rooms }: any, since: number) {
    expect(
      rooms.length <= query.limit && new Set(rooms.map(({ roomId }: any) => roomId)).size === rooms.length,
      "A page has each room once",
      query,
    );
    const shown = new Map<string, number>();
    for (const { roomId, seats, outlook } of rooms) {
      const states = history.statesOf(roomId, since).filter((state) => isOnList(state, query));
      expect(states.length > 0, "A list has only the public rooms that were asked for", roomId, query);
      const isCurrent = history.statesOf(roomId, since).some((state) => isSame(state.outlook, outlook));
      expect(
        isCurrent || !history.isGentle || !/duel|skirmish/.test(states[0]?.game),
        "A list shows who is winning now",
        roomId,
      );
      const people: string[] = seats.flatMap(({ bot, playerId }: any) => (bot ? [] : playerId));
      const counted = people.length > 0 ? people : [""];
      expect(!query.varied || counted.some((id) => (shown.get(id) ?? 0) < 2), "Nobody fills a varied page", roomId);
      for (const id of counted) shown.set(id, (shown.get(id) ?? 0) + 1);
    }
    return true;
  }

  return {
    served: {
      watchRooms({ payload, sentAt }, answer, line) {
        listsOf(line).set(answer.listId, payload);
        return (
          checkPage(payload, answer, sentAt) && (listsOf(line).size <= 8 || isBusyWith(line, "unwatchRooms", sentAt))
        );
      },
      unwatchRooms: ({ payload }, _, line) => (listsOf(line).delete(payload.listId), true),
    },
    refused: {
      TOO_MANY_LISTS: ({ playerId }, _, line) =>
        asks.of(playerId, "watchRooms").filter(({ lines }) => lines.includes(line)).length > 8,
    },
    told: {
      roomList(line, page) {
        const query = listsOf(line).get(page.listId);
        expect(
          query || isBusyWith(line, "watchRooms", world.now),
          "Only a watched list is sent",
          line.playerId,
          page.listId,
        );
        if (query) checkPage(query, page, world.now - history.graceMs);
      },
    },
    async survey(get) {
      const since = world.now;
      const query = {
        limit: world.pick([7, 20]),
        ...world.pick([{}, { game: "secrets" }, { phase: "playing" }, { phase: "lobby", game: "duel" }]),
      };
      const isVaried = world.chance(0.3);
      const roomIds: string[] = [];
      let leftOut = 0;
      for (let page: any = { next: "" }; page.next !== null;) {
        const cursor = page.next && `&cursor=${page.next}`;
        page = await get(`/rooms?${new URLSearchParams(query as any)}&varied=${isVaried}${cursor}`);
        if (!page) return;
        checkPage({ ...query, varied: isVaried }, page, since);
        roomIds.push(...page.rooms.map(({ roomId }: any) => roomId));
        leftOut += page.leftOut ?? 0;
        if (roomIds.length > 2 * matches.size) break;
      }
      const steady = [...matches.values()].filter(
        ({ state, removedAt, storedAt }) => !removedAt && storedAt < since && isOnList(state, query),
      );
      const missing = steady.filter(({ roomId }) => !roomIds.includes(roomId));
      expect(
        missing.length <= leftOut && new Set(roomIds).size === roomIds.length,
        "A list's pages have every public room once",
        missing[0]?.roomId,
        query,
      );
      // An address's rooms beyond 20 are listed last, so a page may go back in time once.
      const ages = roomIds.map((roomId) => matches.get(roomId)!.madeAt);
      expect(
        !history.isGentle || ages.filter((age, at) => age > ages[at - 1]! + 1000).length <= 1,
        "A list has the newest first",
        query,
      );
    },
  };
}
