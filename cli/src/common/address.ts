import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";

export interface Address {
  /** Such as `http://localhost:3000` or `https://example.com/play`. */
  server: string;
  roomId: string;
}

/** The full stop or bracket of the sentence that a link was copied from is left out. */
const ROOM_IN_PATH = /\/(?:room|replay)\/([^/]+?)[/.,;:!)\]]*$/;
/** What follows the hall's own path in a link. */
const PAGE = /((\/api)?\/(room|replay|tournaments?)\/[^/]+)?[/.,;:!)\]]*$/;

/** Takes an address apart. It may lack its scheme, or have `ws` for `http`. `server` is the hall's own address. */
export function parseServerUrl(given: string): Outcome<{ server: string; path: string }> {
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (!url || !/^(http|ws)s?:$/.test(url.protocol)) return invalid(`${given} is not an http or https address.`);
  return { ok: true, server: url.origin.replace(/^ws/, "http") + url.pathname.replace(PAGE, ""), path: url.pathname };
}

/** The room that a link names, or `--server` and `--room`. A whole link will do for either flag. */
export function findAddress(argument: string | undefined, flags: { server?: string; room?: string }): Outcome<Address> {
  if (argument !== undefined && flags.room !== undefined) return invalid("Give the room once: its link, or --room.");
  const room = (argument ?? flags.room)?.trim();
  const link = room?.includes("/") ? room : undefined;
  const given = link ?? flags.server?.trim();
  if (given === undefined) return invalid("Give a room's link, or both --server URL and --room ID.");
  const parsed = parseServerUrl(given);
  if (!parsed.ok) return parsed;
  const roomId = (link === undefined ? room : undefined) ?? ROOM_IN_PATH.exec(parsed.path)?.[1];
  if (!roomId) return invalid(`${given} names no room. A room's link ends in /room/ID; or add --room ID.`);
  return { ok: true, server: parsed.server, roomId };
}

function invalid(message: string): Outcome<never> {
  return refuse("INVALID", plainLine(message));
}
