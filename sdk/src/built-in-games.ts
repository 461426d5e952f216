import type { ActionFrom, Given } from "#shared/engine/define/definition.js";
import type { EngineEvent, GameTypes, GivenOptions } from "#shared/engine/protocol/game-types.js";
import type { Answers as EventAnswers } from "#shared/engine/protocol/events.js";
import type * as Protocol from "#shared/engine/protocol/messages.js";
import type { Action } from "#shared/engine/protocol/state.js";
import type { DuelTypes } from "#shared/games/duel/game.js";
import type { MansionBoard, MansionEvent } from "#shared/games/mansion/board.js";
import type { mansionActions, mansionOptions } from "#shared/games/mansion/game.js";
import type { Direction } from "#shared/games/mansion/grid.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { SkirmishTypes } from "#shared/games/skirmish/game.js";
import type { Spelt } from "#shared/engine/core/literals.js";
import { Emitter } from "./emitter.js";

export type { ArmyList };

type MansionOptions = Given<typeof mansionOptions>;

/** The types of the games that come with Duskhall, by id. */
export interface BuiltInGames {
  duel: DuelTypes<"duel">;
  skirmish: SkirmishTypes<"skirmish">;
  mansion: {
    id: "mansion";
    options: GivenOptions<MansionOptions>;
    shownOptions: Required<Omit<MansionOptions, "floorplan">> & { hasFloorplan: boolean };
    side: "explorer";
    action: ActionFrom<typeof mansionActions>;
    board: MansionBoard;
    view: null;
    event: MansionEvent | EngineEvent;
    loadout: undefined;
  };
}

export interface Joined<Board = unknown> extends Protocol.Joined<Board> {
  /** A skirmish's `loadout`. */
  army?: ArmyList;
}

/** The details of each event's success. An action in a match answers `{version}`. */
export interface Answers extends EventAnswers {
  joinRoom: Joined;
  saveArmy: { armies: ArmyList[] };
  deleteArmy: { armies: ArmyList[] };
  listArmies: { armies: ArmyList[] };
}

/** The answer to an action. */
export type Stored = Protocol.Answer<{ version: number }>;

/** An action's payload in a typed room's own game, and in any other room what some built-in game takes. */
type Payload<Game extends GameTypes, Event, Otherwise> = string extends Game["id"]
  ? Otherwise
  : Extract<Game["action"], { event: Event }>["payload"];

type Move<Way extends string> =
  { direction: Spelt<Way, Direction> } | { unitId: string; to: { row: number; col: number } };

/** What a `Room` has for the built-in games alone. */
export abstract class RoomShorthands<Events, Game extends GameTypes> extends Emitter<Events> {
  abstract get loadout(): unknown;
  protected abstract sendAction(action: Action<object | undefined>): Promise<Stored>;

  /** The army that this seat had brought to the lobby when the room was last joined. */
  get army(): ArmyList | null {
    return this.loadout as ArmyList | null;
  }

  attack(payload: Payload<Game, "attack", { targetId: string; spellId?: string; unitId?: string }>): Promise<Stored> {
    return this.sendAction({ event: "attack", payload });
  }

  learnSpell(payload: Payload<Game, "learnSpell", { spellId: string; unitId?: string }>): Promise<Stored> {
    return this.sendAction({ event: "learnSpell", payload });
  }

  move<Way extends string>(payload: Payload<Game, "move", Move<Way>>): Promise<Stored> {
    return this.sendAction({ event: "move", payload });
  }

  pass(): Promise<Stored> {
    return this.sendAction({ event: "pass", payload: {} });
  }
}

/** What a `Client` has for the built-in games alone. */
export abstract class ClientShorthands<Events> extends Emitter<Events> {
  abstract send<Details>(event: string, payload?: object): Promise<Protocol.Answer<Details>>;

  /** Each game has its own armies. `game` names one from `skirmishWith`. */
  listArmies({ game }: { game?: string } = {}): Promise<Protocol.Answer<Answers["listArmies"]>> {
    return this.send("listArmies", { game });
  }

  /** Replaces a saved army of the same name. With `replace: false` a different one stays, and the answer is `NAME_TAKEN`. */
  saveArmy(
    army: ArmyList,
    { replace, game }: { replace?: boolean; game?: string } = {},
  ): Promise<Protocol.Answer<Answers["saveArmy"]>> {
    return this.send("saveArmy", { army, replace, game });
  }

  deleteArmy(name: string, { game }: { game?: string } = {}): Promise<Protocol.Answer<Answers["deleteArmy"]>> {
    return this.send("deleteArmy", { name, game });
  }
}
