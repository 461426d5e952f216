import type { ComponentType } from "preact";
import type { Action, BotLevel, GameEvent, RoomOptions, RoomState } from "#shared/engine/protocol/state.js";
import type { Judge } from "#shared/engine/room/outlook.js";
import type { Sound } from "#client/design/index.js";
import type { Answer, Room } from "#sdk/index.js";

/** The default export of `games/<id>/card.ts`, or made in `outside/`. Every visitor loads it, so it imports next to nothing. */
export interface GameCard<Board = unknown> {
  id: string;
  title: string;
  /** One or two sentences for the home page. */
  blurb: string;
  /** Such as "2 to 10 players · 5 minutes". */
  facts: string;
  icon: string;
  /** Whether it has a leaderboard. */
  rated: boolean;
  /** The one-click start: the room's options, the visitor's side, and the side of each bot that joins them. */
  solo: {
    options?: Record<string, unknown>;
    as: string;
    bots: string[];
    /** An option that takes the level chosen on the home page: `easy`, `normal` or `hard`. */
    levelOption?: string;
  };
  /** The bots that it offers, if not the three levels. */
  bots?: readonly BotLevel[];
  /** Whether play waits for every seat to be filled. */
  mustFill: boolean;
  /** What an outside game may be without. With no `defaultOptions`, a room can only be made from `NewRoomForm`. */
  lacks?: Record<"bots" | "quickMatch" | "solo" | "defaultOptions", boolean>;
  /** A page of its own, such as the army builder. The server must know the path. */
  page?: { path: string; title: string; icon: string };
  /** `variant` is given for a host's game that is based on this one. */
  load(variant?: Variant): Promise<GameScreens<Board>>;
}

export interface Variant {
  id: string;
  /** Its part of `GET /api/catalogue`. */
  catalogue: unknown;
}

/** The part of a game that loads when it is needed. */
export interface GameScreens<Board = unknown> {
  /** The board and its controls. The room around it has the standing, the turn, the clock, the log, chat and the result. */
  Match: ComponentType<MatchProps<Board>>;
  /** The game's own options, as fields. They land in a `.fields` grid beside the clock. */
  OptionFields: ComponentType<OptionProps>;
  /** The rules, in a dialog. Headings start at h3. */
  Rules: ComponentType;
  /** Lets a seated player choose what goes with `ready`. `name` is what the game calls one. */
  loadout?: {
    name: string;
    Panel: ComponentType<LoadoutProps>;
    /** `summary` stands beside Ready. With a `doubt`, Ready shows it and asks first. */
    describe(loadout: unknown, state: RoomState): { summary: string; doubt: string | null };
  };
  /** Asks for the options that have no default. */
  NewRoomForm?: ComponentType<{ create(options: Record<string, unknown>): Promise<Answer> }>;
  /** What `card.page` shows, with an h1 of its own. */
  Page?: ComponentType;
  /** Changes a copy of the board by the part of a seat's action that is certain, which is then shown at once. */
  predict?(board: Board, seatId: string, action: Action): void;
  /** One short sentence on what to do now. Asked of a seated player throughout their first match. */
  hint?(state: MatchState<Board>, seatId: string): string | null;
  /** Whether a seat has no more part in a match that goes on, and so nothing to resign. */
  isOut?(board: Board, seatId: string, past: GameEvent[]): boolean;
  soundFor(event: GameEvent): Sound | null;
  /** The result's heading for a seat, in place of "Victory" or "Defeat". */
  verdict?(state: MatchState<Board>, seatId: string, won: boolean): string | null;
  /** Gives the score, and the outlook of a replay that was stored without one. */
  judge?: Judge<Board>;
  /** A small line under the score of a running match. */
  footnote?(board: Board): string | null;
  /** How long a replay of this many steps waits before its next, if not as long as usual. */
  stepMs?(state: MatchState<Board>, next: MatchState<Board>, steps: number): number | null;
  /** Says what the hard bot would play in a replay. With `isOnServer`, that cannot be one from a file. */
  hardBot?: { isOnServer?: boolean; start(): Adviser };
}

export interface Adviser {
  /** One sentence for each seat that it has a move for. It is asked one thing at a time. */
  ask(state: MatchState, at: MatchProps["at"]): Promise<string[]>;
  stop?(): void;
}

export type MatchState<Board = unknown> = RoomState<Board> & { board: Board };

/** An event that has just happened. `key` is unique, so an element keyed by it animates once. */
export type RecentEvent = GameEvent & { key: string };

export interface MatchProps<Board = unknown> {
  state: MatchState<Board>;
  /** Which room this is, and the version that `state` shows. */
  at: { roomId: string; version: number };
  /** Left out where the board is only shown: in a replay, and in the featured match. */
  room?: Room;
  /** Null for a spectator, and in a replay. */
  seatId: string | null;
  /** Why no action can be sent now, fit for a button's `why`. Null when it is this seat's move. */
  blocked: string | null;
  /** The events of the last second or two, oldest first. Empty after a reload or a jump in a replay. */
  recent: RecentEvent[];
  /** The events that led to `state`, oldest first, as far back as the log goes. The same live, after a reload and in a replay. */
  past: GameEvent[];
  /** Sends an action, and shows a refusal. When it gives true, the state already holds the outcome. */
  act(event: string, payload?: Record<string, unknown>): Promise<boolean>;
}

export interface OptionProps {
  options: RoomOptions;
  /** True for a tournament, where the number of seats is no choice. */
  isOneOnOne?: boolean;
  /** True for everyone but the host. */
  disabled: boolean;
  /** Merges into the room's options. Null means the default. A field that is typed into uses `useTypedOption` instead. */
  change(options: Record<string, unknown>): void;
}

export interface LoadoutProps<Loadout = unknown> {
  state: RoomState;
  side: string;
  /** Undefined leaves the choice to the server. */
  loadout: Loadout | undefined;
  /** True once the player is ready. */
  disabled: boolean;
  choose(loadout: Loadout | undefined): void;
}
