import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { BotLevel } from "#shared/engine/protocol/state.js";
import { type GameFlags, OFFLINE_GAMES } from "./views/offline-games.js";

export interface Flags extends GameFlags {
  server?: string;
  room?: string;
  token?: string;
  plain?: boolean;
  name?: string;
  as?: string;
  level?: BotLevel;
}

const EVERYWHERE = ["plain", "name", "as"];
const LIVE = { flags: ["server", "room", "token", "army"], title: "a live room, whose host sets the options" };

/** A flag that would have no effect is refused, not ignored. `use` is the id of an offline game, or `live`. */
export function refuseStrayFlag(use: string, given: Flags): Refusal | null {
  const game = OFFLINE_GAMES[use];
  const { flags, title } = game ? { flags: game.flags, title: `a ${use} with no server` } : LIVE;
  const stray = Object.keys(given).find((flag) => !flags.includes(flag) && !EVERYWHERE.includes(flag));
  return stray === undefined ? null : refuse("INVALID", `--${stray} does not apply to ${title}.`);
}
