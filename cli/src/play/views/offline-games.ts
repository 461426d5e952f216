import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp } from "#shared/engine/core/text.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import type { ChosenLoadout } from "./view.js";
import type { Game } from "#shared/engine/driver/game.js";

/** The flags that set a game's options. */
export interface GameFlags {
  rules?: string;
  seed?: number;
  difficulty?: string;
  size?: number;
  courage?: number;
  floorplan?: string;
  health?: number;
  points?: number;
  army?: string;
}

/** A game that `duskhall play` offers with no server. */
export interface OfflineGame {
  /** The player takes one, by default the first, and a bot each of the others. */
  sides: string[];
  playerName: string;
  flags: string[];
  options(flags: GameFlags): Promise<Outcome<{ options: Record<string, unknown> }>>;
  /** Reads `--army`, here and in a live room. */
  chooseLoadout?(given: string, game: Game): Promise<Outcome<ChosenLoadout>>;
}

export const OFFLINE_GAMES: Record<string, OfflineGame> = {
  mansion: {
    sides: ["explorer"],
    playerName: "Explorer",
    flags: ["rules", "seed", "difficulty", "size", "courage", "floorplan"],
    async options({ rules, seed, difficulty, size, courage, floorplan: path }) {
      const plan = await loadFloorplan(path, size);
      return plan.ok
        ? { ok: true, options: { rules, seed, difficulty, size, courage, floorplan: plan.floorplan } }
        : plan;
    },
  },
  duel: {
    sides: ["hero", "enemy"],
    playerName: "Challenger",
    flags: ["rules", "seed", "level", "health"],
    options: async ({ rules, seed, health }) => ({ ok: true, options: { rules, seed, health } }),
  },
  skirmish: {
    sides: ["hero", "enemy"],
    playerName: "Commander",
    flags: ["seed", "level", "points", "army"],
    options: async ({ seed, points }) => ({ ok: true, options: { seed, pointsLimit: points } }),
    chooseLoadout: async (given, game) => (await import("./skirmish-army.js")).chooseArmy(given, game),
  },
};

/** What `--army` chooses for a game, or null without the flag. */
export async function chosenLoadout(
  game: Game,
  { army }: GameFlags,
): Promise<Outcome<{ chosen: ChosenLoadout | null }>> {
  if (army === undefined) return { ok: true, chosen: null };
  const chosen = await lookUp(OFFLINE_GAMES, game.basedOn ?? game.id)?.chooseLoadout?.(army, game);
  if (!chosen) return refuse("INVALID", `--army does not apply to a ${game.id}.`);
  return chosen.ok ? { ok: true, chosen } : chosen;
}

async function loadFloorplan(path: string | undefined, size?: number): Promise<Outcome<{ floorplan?: string[] }>> {
  if (path === undefined) return { ok: true };
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const { readFloorplan } = await import("#shared/games/mansion/floorplan-text.js");
  const plan = readFloorplan(file.text);
  if (!plan.ok) return refuse(plan.code, `${path}: ${plan.message}.`);
  if (size === undefined || size === plan.floorplan.length) return plan;
  return refuse("INVALID", `--size is ${size}, but ${path} has ${plan.floorplan.length} rows. Leave --size out.`);
}
