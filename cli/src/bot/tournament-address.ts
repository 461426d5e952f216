import { UsageError, accepted } from "#cli/common/usage-error.js";
import { parseServerUrl } from "#cli/common/address.js";
import type { LiveFlags } from "./flags.js";

export interface TournamentAddress {
  /** Such as `http://localhost:3000` or `https://example.com/play`. */
  server: string;
  tournamentId: string;
}

/** Whatever follows the id, such as the full stop of the sentence that it was copied from, is left out. */
const IN_PATH = /\/tournaments?\/([\w-]+)/;

/** The tournament that a link names, or `--server` and `--tournament`. Null if none is meant. */
export function findTournament(link: string | undefined, flags: LiveFlags): TournamentAddress | null {
  const named = flags.tournament?.trim() ?? (link && IN_PATH.test(link) ? link.trim() : undefined);
  if (named === undefined) return null;
  if ([link, flags.room, flags.tournament].filter((given) => given !== undefined).length > 1) {
    throw new UsageError("Name one room or one tournament: by its link, by --room, or by --tournament.");
  }
  const inLink = IN_PATH.exec(named)?.[1];
  const given = inLink ? named : flags.server?.trim();
  if (given === undefined) throw new UsageError("Give a tournament's link, or both --server URL and --tournament ID.");
  return { server: accepted(parseServerUrl(given)).server, tournamentId: inLink ?? named };
}
