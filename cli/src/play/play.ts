import { existsSync } from "node:fs";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import { findAddress } from "#cli/common/address.js";
import { type Flags, refuseStrayFlag } from "./flags.js";
import { PlainScreen } from "./plain-screen.js";
import { RedrawnScreen } from "./redrawn-screen.js";
import { PlaySession } from "./session.js";
import type { MatchSource } from "./match-source.js";
import { OFFLINE_GAMES } from "./views/offline-games.js";

const WHAT_TO_PLAY = `Say what to play: ${Object.keys(OFFLINE_GAMES).join(", ")}, a room's link, or --server URL --room ID.`;

export async function play(subject: string | undefined, flags: Flags): Promise<Outcome> {
  const word = subject?.toLowerCase() ?? "";
  const game = lookUp(OFFLINE_GAMES, word);
  const file = !game && subject && existsSync(subject) ? subject : undefined;
  if (flags.server === undefined && flags.room === undefined && (file || !subject?.includes("/"))) {
    if (!game && !file) return refuse("INVALID", WHAT_TO_PLAY);
    const { openLocally } = await import("./local-match.js");
    return runSession(await openLocally(file ?? word, flags), flags);
  }
  const address = refuseStrayFlag("live", flags) ?? findAddress(game ? undefined : subject, flags);
  if (!address.ok) return address;
  const { joinToPlay } = await import("./live-match.js");
  return runSession(await joinToPlay(address, flags), flags);
}

export async function watch(link: string | undefined, flags: Flags): Promise<Outcome> {
  const address = findAddress(link, flags);
  if (!address.ok) return address;
  const { joinToWatch } = await import("./live-match.js");
  return runSession(await joinToWatch(address), flags);
}

async function runSession(opened: Outcome<{ match: MatchSource }>, flags: Flags): Promise<Outcome> {
  if (!opened.ok) return refuse(opened.code, plainLine(opened.message));
  const { stdin, stdout, env } = process;
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
  const canRedraw = stdin.isTTY && stdout.isTTY && env.TERM !== "dumb" && !flags.plain;
  const screen = canRedraw ? new RedrawnScreen(stdin, stdout) : new PlainScreen(stdin, stdout);
  return new PlaySession(opened.match, screen).run();
}
