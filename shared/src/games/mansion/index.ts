export type { Outcome, Refusal } from "#shared/engine/core/outcome.js";
export type { Place } from "#shared/engine/core/place.js";
export type {
  ChalkMark,
  Clues,
  Difficulty,
  Explorer,
  Fate,
  Happenings,
  HouseRules,
  MansionBoard,
  MansionEvent,
  MansionRules,
  Mark,
  MonsterKind,
  SeenMonster,
  SeenRoom,
} from "./board.js";
export { readFloorplan } from "./floorplan-text.js";
export { DIRECTIONS, type Direction } from "./grid.js";
export type { Grounds, HauntedRoom } from "./grounds.js";
export { HauntedMansion } from "./haunted-mansion.js";
export { Ghost } from "./monsters/ghost.js";
export { Ghoul } from "./monsters/ghoul.js";
export { Imp } from "./monsters/imp.js";
export { type Haunting, Monster } from "./monsters/monster.js";
export { Poltergeist } from "./monsters/poltergeist.js";
export { Wraith } from "./monsters/wraith.js";
export { Player } from "./player.js";
export { Room } from "./room.js";
export type { MansionSettings } from "./settings.js";
