// What connections have been told of lists, against the store. A fault may lose or delay any of it, so only calm times count.
import { type History, seatIn } from "./history.js";
import type { Line } from "./network.js";

/** A watched list is read once a second. */
const LIST_SETTLES_MS = 2000;

export function newsRules(history: History, lines: Set<Line>) {
  const { world, fleet, matches } = history;
  const expect = history.expect.bind(history);
  const pages = new Map<Line, Map<string, { query: any; roomIds: string[] }>>();
  const rows = new Map<Line, Map<string, any>>();
  /** By game. */
  const listedAt = new Map<string, number>();
  const idsIn = ({ rooms }: any): string[] => rooms.map(({ roomId }: any) => roomId);

  function listChanged(roomId: string) {
    const { game } = matches.get(roomId)!.state;
    const at = world.now;
    listedAt.set(game, at);
    if (history.isGentle) world.at(at + LIST_SETTLES_MS, null, () => listedAt.get(game) === at && checkPages(game));
  }

  function checkPages(game: string) {
    for (const line of lines) {
      for (const { query, roomIds } of pages.get(line)?.values() ?? []) {
        if (query.game !== game) continue;
        const stored = [...fleet.store.rooms]
          .filter(([, { listing }]) => listing?.lists.includes(`${game}/${query.phase}`))
          .sort(([, one], [, other]) => other.listing!.order - one.listing!.order)
          .map(([roomId]) => roomId);
        expect(
          String(stored.slice(0, query.limit)) === String(roomIds),
          "A watched list follows its rooms",
          line.playerId,
          query,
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
      pages.set(line, (pages.get(line) ?? new Map()).set(answer.listId, { query, roomIds: idsIn(answer) }));
    },

    heard(line: Line, event: string, payload: any) {
      const page = event === "roomList" && pages.get(line)?.get(payload.listId);
      if (page) page.roomIds = idsIn(payload);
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
