// Reads which commands a room has stored, with none of the server's code.
import { hash } from "node:crypto";

export const digestOf = (playerId: string, commandId: unknown) =>
  hash("sha256", playerId + JSON.stringify(commandId), "base64url").slice(0, 12);

/** Null if the entry's command had no key. */
export function receiptIn(entry: string) {
  const [, keyLength, digest] = /^\S+ \d+ \d+ .(\d+):(.{12})/.exec(entry) ?? [];
  return digest ? { digest, keyLength: Number(keyLength) } : null;
}

/** The version of each digest, as a process finds it that loads the room: in the batches, and after the snapshot. */
export function versionsIn(batches: Iterable<string>, entries: Iterable<[number, string]>, base: number) {
  const lines = [...batches].flatMap((batch) => batch.trim().split("\n"));
  const versions = new Map(lines.map((line) => [line.slice(0, 12), Number(line.split(" ")[1])]));
  for (const [version, entry] of entries) {
    const receipt = version > base && receiptIn(entry);
    if (receipt) versions.set(receipt.digest, version);
  }
  return versions;
}
