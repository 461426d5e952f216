import { promisify } from "node:util";
import { deflate, inflate } from "node:zlib";

/*
 * An archived replay is in parts, each compressed by itself. Part 0 is two lines: the version at which the replay
 * opens, and the last snapshot. Each further part is a page of lines: the opening state, and then the diffs.
 * A page has part 0 as its dictionary. They have much in common, and a short replay would otherwise hold that twice.
 */

export const LINES_PER_PAGE = 500;

/** A match's secrets and commands are archived as a second replay, under its id with this added. No room's id has a dot. */
export const SECRETS = ".secrets";

/** `heading` is the lines of part 0, and is given for a page. */
export function pack(lines: string[], heading?: string[]): Promise<Buffer> {
  return promisify(deflate)(lines.join("\n"), withDictionary(heading));
}

export async function unpack(part: Buffer, heading?: string[]): Promise<string[]> {
  return (await promisify(inflate)(part, withDictionary(heading))).toString().split("\n");
}

function withDictionary(heading?: string[]): { dictionary?: Buffer } {
  return heading ? { dictionary: Buffer.from(heading.join("\n")) } : {};
}

/** All the parts of a replay. */
export async function packReplay(heading: string[], lines: string[]): Promise<Buffer[]> {
  const parts = [await pack(heading)];
  for (let at = 0; at < lines.length; at += LINES_PER_PAGE)
    parts.push(await pack(lines.slice(at, at + LINES_PER_PAGE), heading));
  return parts;
}
