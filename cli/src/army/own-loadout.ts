import { readdirSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import type { Outcome } from "#shared/engine/core/outcome.js";
import type { BotPlayer } from "#cli/common/bots/bot-player.js";
import { readLoadoutFile } from "./army-file.js";
import type { Game } from "#shared/engine/driver/game.js";

/** Whether a file holds a bot's loadout for a side, as `bob.hero.txt` or `bob.hero.json` does for `bob.py`. */
export function isLoadoutFile(path: string, botFile: string, side: string): boolean {
  const stem = `${parse(botFile).name}.${side}`.toLowerCase();
  return [`${stem}.txt`, `${stem}.json`].includes(basename(path).toLowerCase());
}

/** What a bot brings to a side, from the file beside its own. Undefined if there is none. */
export async function ownLoadout(
  { file }: BotPlayer,
  side: string,
  game: Pick<Game, "catalogue">,
): Promise<Outcome<{ loadout: unknown }>> {
  const name = file && readdirSync(dirname(file)).find((other) => isLoadoutFile(other, file, side));
  if (!name) return { ok: true, loadout: undefined };
  return readLoadoutFile(join(dirname(file), name), game);
}
