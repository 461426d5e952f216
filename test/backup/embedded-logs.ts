// Reads rooms out of a data folder for the chaos checker, with none of the server's code.
import { inflateSync } from "node:zlib";
import { open } from "lmdb";
import type { StoredLog } from "../chaos/stored-logs.js";
import { versionsIn } from "../support/receipts.js";

export async function* embeddedLogs(path: string): AsyncGenerator<StoredLog> {
  const root = open({ path, noSubdir: false, maxDbs: 32 });
  const of = (name: string, encoding: "string" | "binary", roomId: string) => [
    ...root.openDB<any, any>({ name, encoding }).getRange({ start: [roomId], end: [roomId, Buffer.from([255])] }),
  ];
  for (const { key: roomId, value } of [...root.openDB<any, string>({ name: "heads", encoding: "json" }).getRange()]) {
    const lines = of("entries", "string", roomId).map(({ value }) => value.split("\n")[1]);
    if (lines.length === 0) {
      const [last, ...pages] = of("replayParts", "binary", roomId).map(({ value }) => value);
      const dictionary = inflateSync(last);
      for (const page of pages) lines.push(...inflateSync(page, { dictionary }).toString().split("\n"));
    }
    const [opening, ...diffs] = lines.map((line) => JSON.parse(line));
    const applied = versionsIn(
      of("answers", "string", roomId).map(({ value }) => value),
      of("entries", "string", roomId).map(({ key, value }) => [key[1], value]),
      value.base,
    );
    yield { roomId, head: value.head, opening, diffs, applied };
  }
  await root.close();
}
