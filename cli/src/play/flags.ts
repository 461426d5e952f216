import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { BotLevel } from "#shared/engine/protocol/state.js";

export interface Flags {
  server?: string;
  room?: string;
  token?: string;
  plain?: boolean;
  name?: string;
  as?: string;
  rules?: string;
  seed?: number;
  difficulty?: string;
  size?: number;
  courage?: number;
  floorplan?: string;
  level?: BotLevel;
  health?: number;
}

const EVERYWHERE = ["plain", "name", "as"];
const USES = {
  mansion: {
    flags: ["rules", "seed", "difficulty", "size", "courage", "floorplan"],
    title: "a mansion with no server",
  },
  duel: { flags: ["rules", "seed", "level", "health"], title: "a duel with no server" },
  live: { flags: ["server", "room", "token"], title: "a live room, whose host sets the options" },
};

/** A flag that would have no effect is refused, not ignored. */
export function refuseStrayFlag(use: keyof typeof USES, given: Flags): Refusal | null {
  const { flags, title } = USES[use];
  const stray = Object.keys(given).find((flag) => !flags.includes(flag) && !EVERYWHERE.includes(flag));
  return stray === undefined ? null : refuse("INVALID", `--${stray} does not apply to ${title}.`);
}
