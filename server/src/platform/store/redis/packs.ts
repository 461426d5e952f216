import { deflateRawSync, inflateRawSync } from "node:zlib";
import { DICTIONARY } from "./pack-dictionary.js";

/*
 * Entries are much alike, so a whole group is compressed into a pack, which takes the place of its last entry:
 *
 *   <the last entry's id> \0 <the other entries' ids> \0<the entries, with \0 between them, deflated>
 *
 * The ids are in the clear so that a script can still say whether the log holds an entry. No entry has a \0 in it.
 */

/** A log's entries come in groups of this many: versions 1 to 8, 9 to 16, and so on. */
export const ENTRIES_PER_GROUP = 8;

/** A group is a few kilobytes, and zlib's default tables would take longer to set up than it takes to compress. */
const SMALL = { dictionary: DICTIONARY, windowBits: 14, memLevel: 5, chunkSize: 2048 };

export type NumberedEntry = [version: number, entry: string];

/** `holds` says whether the entry at a version has this id, packed or not. `groupEnd` is where its pack would be. */
export const PACK_FUNCTIONS = `
  local function groupEnd(version) return version + (-version % ${ENTRIES_PER_GROUP}) end
  local function holds(room, version, head)
    local entry = redis.call('HGET', room, version)
    if entry then return string.sub(entry, 1, #head + 1) == head .. ' ' end
    local pack = redis.call('HGET', room, groupEnd(version))
    return pack and string.find(pack, ' ' .. head .. ' ', 1, true) ~= nil
  end
`;

export function pack(group: string[]): Buffer {
  const idOf = (entry: string): string => entry.slice(0, entry.indexOf(" ") + 1);
  const ids = `${idOf(group.at(-1) as string)}\0 ${group.slice(0, -1).map(idOf).join("")}\0`;
  return Buffer.concat([Buffer.from(ids), deflateRawSync(group.join("\0"), SMALL)]);
}

/** The entries in a version's field: those of a pack, or just its own. */
export function unpack(version: number, field: Buffer): NumberedEntry[] {
  const idsStart = field.indexOf(0);
  if (idsStart < 0) return [[version, field.toString()]];
  const text = inflateRawSync(field.subarray(field.indexOf(0, idsStart + 1) + 1), {
    dictionary: DICTIONARY,
  }).toString();
  return text.split("\0").map((entry, at) => [version - ENTRIES_PER_GROUP + 1 + at, entry]);
}

/** What a script's `range` gives: the fields from version `from` to the end of the group that `to` is in. */
export type Range = [from: number, to: number, fields: (Buffer | null)[]];

export function entriesIn([from, to, fields]: Range): string[] {
  const found = new Map(fields.flatMap((field, at) => (field ? unpack(from + at, field) : [])));
  return Array.from({ length: Math.max(0, to + 1 - from) }, (_, at) => found.get(from + at) as string);
}

/** The fields for a log's entries, with each whole group packed. */
export function fieldsFor(entries: NumberedEntry[]): [version: number, field: string | Buffer][] {
  const fields = new Map<number, string | Buffer>(entries);
  for (const [version, last] of entries) {
    if (version === 0 || version % ENTRIES_PER_GROUP !== 0) continue;
    const others = Array.from({ length: ENTRIES_PER_GROUP - 1 }, (_, at) => version - ENTRIES_PER_GROUP + 1 + at);
    const rest = others.map((other) => fields.get(other));
    if (!rest.every((entry) => typeof entry === "string")) continue;
    fields.set(version, pack([...rest, last]));
    for (const other of others) fields.delete(other);
  }
  return [...fields];
}
