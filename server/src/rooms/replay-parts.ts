import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";

/*
 * An archived replay is in parts, each compressed by itself. Part 0 is two lines: the version at which the replay
 * opens, and the last snapshot. Each further part is a page of lines: the opening state, and then the diffs.
 */

export const LINES_PER_PAGE = 500;

export function pack(lines: string[]): Promise<Buffer> {
  return promisify(gzip)(lines.join("\n"));
}

export async function unpack(part: Buffer): Promise<string[]> {
  return (await promisify(gunzip)(part)).toString().split("\n");
}

/** The parts of a replay of format 1, which was in one piece: the last snapshot, and then every line. */
export async function partsOfFormat1(data: Buffer): Promise<{ at: number; parts: Buffer[] }> {
  const [snapshot = "", ...lines] = await unpack(data);
  const parts = [await pack(["0", snapshot])];
  for (let at = 0; at < lines.length; at += LINES_PER_PAGE)
    parts.push(await pack(lines.slice(at, at + LINES_PER_PAGE)));
  return { at: (JSON.parse(snapshot) as { at: number }).at, parts };
}
