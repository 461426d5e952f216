import type * as Protocol from "#shared/engine/protocol/messages.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";

export type { ArmyList };

export interface Joined<Board = unknown> extends Protocol.Joined<Board> {
  /** A skirmish's `loadout`. */
  army?: ArmyList;
}

/** The details of each event's success. An action in a match answers `{version}`. */
export interface Answers extends Protocol.Answers {
  joinRoom: Joined;
  saveArmy: { armies: ArmyList[] };
  deleteArmy: { armies: ArmyList[] };
  listArmies: { armies: ArmyList[] };
}
