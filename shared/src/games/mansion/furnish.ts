import { BESTIARY, kindOfLetter } from "./bestiary.js";
import type { MonsterKind } from "./board.js";
import { Ghost } from "./monsters/ghost.js";
import { Ghoul } from "./monsters/ghoul.js";
import { Imp } from "./monsters/imp.js";
import type { Monster } from "./monsters/monster.js";
import { Poltergeist } from "./monsters/poltergeist.js";
import { Wraith } from "./monsters/wraith.js";
import { Room } from "./room.js";

export const MONSTER_CLASSES: Readonly<Record<MonsterKind, new (name?: string) => Monster>> = {
  ghost: Ghost,
  ghoul: Ghoul,
  poltergeist: Poltergeist,
  imp: Imp,
  wraith: Wraith,
};

/** The rooms of a checked floorplan. A monster's name follows from its place alone, so it tells of no other room. */
export function furnish(floorplan: readonly string[]): Room[][] {
  return floorplan.map((letters, row) =>
    [...letters].map((letter, col) => {
      const room = new Room(row, col);
      room.isExit = letter === "E";
      room.hasSnack = letter === "S";
      const kind = kindOfLetter(letter);
      if (kind) {
        const { names } = BESTIARY[kind];
        room.monster = new MONSTER_CLASSES[kind](names[(row * 2 + col) % names.length]);
        room.isLair = true;
      }
      return room;
    }),
  );
}
