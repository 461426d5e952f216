import { type BotPlayer, type Fault, fault } from "#cli/common/bots/bot-player.js";
import { ownLoadout } from "#cli/army/own-loadout.js";
import type { Setup } from "./setup.js";

/** What a bot brings to a side: that of `--army`, or its own, or nothing. One that the game refuses is a forfeit. */
export async function loadoutOf(
  { game, loadouts, gameOptions }: Setup,
  bot: BotPlayer,
  side: string,
): Promise<{ loadout?: unknown; fault?: Fault }> {
  if (!game.loadout || loadouts.has(side)) return { loadout: loadouts.get(side) };
  const own = await ownLoadout(bot, side, game);
  if (own.ok && own.loadout === undefined) return {};
  const checked = own.ok ? game.loadout.check(own.loadout, { side, options: gameOptions }) : own;
  if (checked.ok) return { loadout: checked.loadout };
  return { fault: fault("illegal", `had its ${side} ${game.loadout.name} refused: ${checked.message}`) };
}
