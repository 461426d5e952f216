import type { Explorer, MansionBoard, SeenMonster, SeenRoom } from "./board.js";
import type { HauntedMansion } from "./haunted-mansion.js";
import type { Monster } from "./monsters/monster.js";
import { Wraith } from "./monsters/wraith.js";
import type { Player } from "./player.js";
import type { Room } from "./room.js";

/** What everyone may see of a mansion. Each part that is as it was in `last` is that very object. */
export function boardOf(mansion: HauntedMansion, last: MansionBoard | null): MansionBoard {
  const revealed = mansion.isOver && !mansion.keepsSecrets;
  const rooms = mansion.rooms.map((row, index) => seenRow(row, revealed, last?.rooms[index]));
  const players = Object.fromEntries(
    mansion.players.map((player) => [player.id, kept(explorerOf(player), last?.players[player.id])]),
  );
  const board: MansionBoard = {
    size: mansion.size,
    round: mansion.round,
    house: mansion.house,
    players: kept(players, last?.players),
    rooms: last?.rooms.every((row, index) => row === rooms[index]) ? last.rooms : rooms,
    marks: mansion.marks as MansionBoard["marks"],
    status: statusOf(mansion),
  };
  return kept(board, last);
}

function seenRow(rooms: Room[], revealed: boolean, last: (SeenRoom | null)[] | undefined): (SeenRoom | null)[] {
  let row = last ?? rooms.map(() => null);
  for (let col = 0; col < rooms.length; col++) {
    const room = rooms[col] as Room;
    if (!revealed && !room.explored) continue;
    const seen = seenRoom(room, row[col]);
    if (seen !== row[col]) row = row.with(col, seen);
  }
  return row;
}

function seenRoom(room: Room, last: SeenRoom | null | undefined): SeenRoom {
  const { explored, locked, clues } = room;
  const snack = room.hasSnack ? "waiting" : room.snackEaten ? "eaten" : null;
  const monster = room.monster && kept(seenMonster(room.monster), last?.monster);
  if (last?.explored === explored && last.locked === locked && last.clues === clues && last.monster === monster) {
    return last;
  }
  return { explored, exit: room.isExit, snack, monster, lair: room.isLair, locked, clues };
}

function seenMonster(monster: Monster): SeenMonster {
  const roaming = monster instanceof Wraith && monster.roaming;
  return { kind: monster.kind, name: monster.name, fright: monster.frightFactor, roaming };
}

function explorerOf({ name, row, col, courage, fate, moved, dark, chalk, score }: Player): Explorer {
  const explorer = { name, row, col, courage, fate, moved, dark, chalk };
  return score === null ? explorer : { ...explorer, score };
}

function statusOf({ players, winner, round }: HauntedMansion): string {
  const escaped = players.filter((player) => player.fate === "escaped").length;
  if (winner === "mansion") return "Nobody escaped the mansion.";
  if (winner === "explorers") return `${escaped} of ${players.length} escaped the mansion.`;
  const inside = players.filter((player) => player.fate === "inside").length;
  const lost = players.length - inside - escaped;
  const out = `${escaped > 0 ? `, ${escaped} escaped` : ""}${lost > 0 ? `, ${lost} lost` : ""}`;
  return `Round ${round}, with ${inside} still inside${out}.`;
}

function kept<Value extends object>(fresh: Value, last: Value | null | undefined): Value {
  if (!last) return fresh;
  for (const key in fresh) if (fresh[key] !== last[key]) return fresh;
  return last;
}
