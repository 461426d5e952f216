// What connections have been told of lists, against the store. A fault may lose or delay any of it, so only calm times count.
import { type History, seatIn } from "../history.js";
import type { Line } from "../network.js";

/** A watched list is read once a second. */
const LIST_SETTLES_MS = 1500;

export function newsRules(history: History, lines: Set<Line>) {
  const { world, fleet, matches } = history;
  const { expect } = history;
  const pages = new Map<Line, Map<string, { query: any; gist: string[] }>>();
  const rows = new Map<Line, Map<string, any>>();
  /** By list, such as `duel/lobby`. */
  const latest = new Map<string, { text: string }>();
  const gistOf = (rooms: any[]) =>
    rooms.map(({ roomId, seats }) => `${roomId} ${seats.map(({ playerId }: any) => playerId)}`);

  function listChanged(roomId: string) {
    for (const phase of history.isGentle ? ["lobby", "playing"] : []) {
      const list = `${matches.get(roomId)!.state.game}/${phase}`;
      const listings = [...fleet.store.rooms.values()].flatMap(({ listing }) =>
        listing?.lists.includes(list) ? listing : [],
      );
      const stored = gistOf(
        listings.sort((one, other) => other.order - one.order).map(({ summary }) => JSON.parse(summary!)),
      );
      const change = { text: String(stored) };
      if (latest.get(list)?.text === change.text) continue;
      latest.set(list, change);
      const isLatest = () => history.isGentle && latest.get(list) === change;
      world.at(world.now + LIST_SETTLES_MS, null, () => isLatest() && checkPages(list, stored));
    }
  }

  function checkPages(list: string, stored: string[]) {
    for (const line of lines) {
      for (const { query, gist } of pages.get(line)?.values() ?? []) {
        if (`${query.game}/${query.phase}` === list && !query.varied)
          expect(
            String(stored.slice(0, query.limit)) === String(gist),
            "A watched list follows its rooms",
            line.playerId,
            list,
          );
      }
    }
  }

  return {
    appended: ({ roomId, listing }: any) => listing && listChanged(roomId),
    removed: listChanged,

    sent(line: Line, event: string, { listId }: any) {
      if (event === "unwatchRooms")
        pages.set(line, new Map([...(pages.get(line) ?? [])].filter(([id]) => id !== listId)));
      if (event === "unwatchRooms") history.facts.set(`unwatches ${line.playerId}`, world.now);
    },

    answered(line: Line, event: string, query: any, answer: any, sentAt: number) {
      if (answer.ok && event === "watchMyRooms" && !rows.has(line)) rows.set(line, new Map());
      if (!answer.ok || event !== "watchRooms" || history.facts.get(`unwatches ${line.playerId}`)! >= sentAt) return;
      pages.set(line, (pages.get(line) ?? new Map()).set(answer.listId, { query, gist: gistOf(answer.rooms) }));
    },

    heard(line: Line, event: string, payload: any) {
      const page = event === "roomList" && pages.get(line)?.get(payload.listId);
      if (page) page.gist = gistOf(payload.rooms);
      if (event === "myRoom" && !(rows.get(line)?.get(payload.roomId)?.version > payload.version))
        rows.get(line)?.set(payload.roomId, payload);
    },

    check() {
      const calm = history.isGentle ? 0 : history.facts.get("calm")!;
      for (const line of lines) {
        for (const [roomId, { room: row }] of rows.get(line) ?? []) {
          const { state, madeAt, turnBeganAt, changedAt, removedAt } = matches.get(roomId)!;
          if (!row || removedAt || !history.isOld(changedAt, 1000)) continue;
          const isOwn = state.phase !== "finished" && seatIn(state, line.playerId);
          expect(isOwn || madeAt < calm, "A room leaves the list of whoever has left it", roomId, line.playerId);
          // Whoever has a live match open learns its turns from the room.
          if (isOwn && state.turn && state.options.turnSeconds > 3600 && turnBeganAt >= calm)
            expect(row.deadline === state.turn.deadline, "A player's row follows each turn", roomId, line.playerId);
        }
      }
    },
  };
}
