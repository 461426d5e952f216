import type { Game } from "#shared/engine/driver/game.js";
import { applyPatch, patchBetween } from "#shared/engine/protocol/patch.js";
import type { Diff, RoomState } from "#shared/engine/protocol/state.js";
import { outlookOf } from "#shared/engine/room/outlook.js";
import { resultOf } from "#shared/engine/room/after-play.js";
import { loadGames } from "#server/core/games/load.js";
import { listingChange } from "#server/core/rooms/listing.js";
import { answerLine, digestOf } from "#server/core/rooms/answers.js";
import { newMeter } from "#server/core/rooms/meter.js";
import { packReplay, unpack } from "#server/core/rooms/replay-parts.js";
import { type StoredRoom, decodeSnapshot, encodeSnapshot, publicPart } from "#server/core/rooms/stored-room.js";
import { Seats, partiesTo } from "#server/core/seating/seats.js";
import type { RoomCopy } from "#server/platform/store/contents.js";
import type { Migration } from "./migration.js";

/*
 * Format 1 had no outlook and no winning seats in a state, no meter in a snapshot, no note in an entry, and no ids in a
 * row. Format 2 left such rooms as they were, and added to their logs. Only the built-in games are that old.
 * Every snapshot also loses its owner's address, of which format 2 stored a hash with no key. Both formats kept
 * each answer by itself, as a version and perhaps a seat, under its command's key.
 */

/** It also fills the index of each player's rooms, from the rooms themselves. */
export async function rewriteRooms(migration: Migration): Promise<void> {
  const { index } = new Seats(migration.store, migration.settings, async () => null);
  const games = await loadGames([]);
  await migration.each(
    (reader) => reader.rooms(),
    async (room) => {
      const { roomId, first } = room;
      const stored = decodeSnapshot(room.snapshot);
      const game = games.find(({ id }) => id === stored.record.state.game);
      const state = completed(game, stateOf(room));
      for (const playerId of partiesTo({ ...stored, record: { ...stored.record, state } }))
        await index.note(playerId, roomId, stored.at);
      const log = entriesAfter(first, room, 0);
      const isOld = log.length > 0 && lacksOutlook(publicPart(log[0]![1]));
      const lines = isOld
        ? completedLines(
            game,
            log.map(([, entry]) => publicPart(entry)),
          )
        : [];
      const entries = lines.map((line, at): [number, string] => {
        const [version, entry] = log[at]!;
        const [header = "", , ...rest] = entry.split("\n");
        // Any entry with no note may be a bot's move.
        return [version, [header.split(" ").length > 3 ? header : `${header} b0`, line, ...rest].join("\n")];
      });
      await migration.backend.replaceRoom(room, {
        snapshot: completedSnapshot(game, stored),
        entries,
        listing: listingChange(roomId, stored.order, null, state),
        answers: inOneBatch(room.answers),
      });
    },
  );
}

export async function rewriteReplays(migration: Migration): Promise<void> {
  const games = await loadGames([]);
  await migration.each(
    (reader) => reader.replays(),
    async (replay) => {
      const [head, ...pages] = replay.parts as [Buffer, Buffer, ...Buffer[]];
      const heading = (await unpack(head)) as [first: string, snapshot: string];
      const stored = decodeSnapshot(heading[1]);
      const isOld = lacksOutlook((await unpack(pages[0], heading))[0]!);
      if (!isOld && !stored.owner?.address) return;
      const game = games.find(({ id }) => id === stored.record.state.game);
      const lines = (await Promise.all(pages.map((page) => unpack(page, heading)))).flat();
      const parts = await packReplay(
        [heading[0], completedSnapshot(game, stored)],
        isOld ? completedLines(game, lines) : lines,
      );
      await migration.backend.replaceReplay(replay, parts);
    },
  );
}

function inOneBatch(answers: RoomCopy["answers"]): RoomCopy["answers"] {
  const lines = answers.map(([key, answer]) => {
    const [version, seatId = ""] = answer.split(" ");
    // An earlier try may have made the batch.
    return key === "0" ? answer : answerLine(digestOf(key) + seatId, Number(version));
  });
  return lines.length === 0 ? [] : [["0", lines.join("")]];
}

/** The public state at the end of a room's log. */
function stateOf(room: RoomCopy): RoomState {
  return entriesAfter(room.base, room).reduce(
    (state, [, entry]) => applyPatch(state, (JSON.parse(publicPart(entry)) as Diff).patch),
    decodeSnapshot(room.snapshot).record.state,
  );
}

function entriesAfter(version: number, { entries }: RoomCopy, andAlso?: number): RoomCopy["entries"] {
  return entries.filter(([at]) => at > version || at === andAlso).sort(([one], [other]) => one - other);
}

function lacksOutlook(opening: string): boolean {
  return (JSON.parse(opening) as RoomState).outlook === undefined;
}

function completed(game: Game | undefined, state: RoomState): RoomState {
  if (state.outlook !== undefined) return state;
  const { seats, board } = state;
  const result = state.result && resultOf(game, seats, board, state.result);
  return { ...state, result, outlook: game ? outlookOf(game, { seats, board, result }) : null };
}

function completedSnapshot(game: Game | undefined, room: StoredRoom): string {
  const { record, owner, meter = newMeter(room.version, room.at) } = room;
  const state = completed(game, record.state);
  return encodeSnapshot({ ...room, record: { ...record, state }, meter, owner: owner && { playerId: owner.playerId } });
}

/** An opening state and its diffs. */
function completedLines(game: Game | undefined, [opening = "", ...diffs]: string[]): string[] {
  let old = JSON.parse(opening) as RoomState;
  let state = completed(game, old);
  const after = (line: string): string => {
    const [diff, before] = [JSON.parse(line) as Diff, state];
    state = completed(game, (old = applyPatch(old, diff.patch)));
    return JSON.stringify({ ...diff, patch: patchBetween(before, state) });
  };
  return [JSON.stringify(state), ...diffs.map(after)];
}
