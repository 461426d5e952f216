// Reads rooms out of Redis for the checker, through another client library than the server's.
import { inflateRawSync, inflateSync } from "node:zlib";
import { createClient, RESP_TYPES } from "redis";
import { DICTIONARY } from "#server/platform/store/redis/pack-dictionary.js";
import { versionsIn } from "../support/receipts.js";
import type { TestRedis } from "../support/redis.js";

export interface StoredLog {
  roomId: string;
  head: string;
  opening: any;
  diffs: { version: number; patch: any[]; events: { type: string }[] }[];
  /** The version that each command was applied at, by its digest. */
  applied: Map<string, number>;
  /** Each seat's view at the end, once the room has been archived. */
  views?: Record<string, unknown>;
}

/** A room's hash as text, with each pack's entries under their own versions. */
function unpacked(hash: Record<string, Buffer>): Record<string, string> {
  const fields = Object.entries(hash).flatMap(([name, value]) => {
    if (!/^\d+$/.test(name) || !value.includes(0)) return [[name, `${value}`]];
    const data = value.subarray(value.indexOf(0, value.indexOf(0) + 1) + 1);
    const entries = `${inflateRawSync(data, { dictionary: DICTIONARY })}`.split("\0");
    return entries.map((entry, at) => [Number(name) - entries.length + 1 + at, entry]);
  });
  return Object.fromEntries(fields);
}

function connect(url: string) {
  return createClient({ url, RESP: 2, socket: { connectTimeout: 60_000, reconnectStrategy: false } })
    .on("error", () => undefined)
    .withTypeMapping({ [RESP_TYPES.BLOB_STRING]: Buffer });
}

export function entriesOf(fields: Record<string, string>) {
  return Array.from({ length: Number(fields.version) + 1 }, (_, version) => {
    const [header, shown, secretPatch] = fields[version]!.split("\n") as [string, string, string];
    return { at: Number(header.split(" ")[2]), shown, secretPatch };
  });
}

export async function* storedLogs(masters: TestRedis[]): AsyncGenerator<StoredLog> {
  for (const { url } of masters) {
    const client = connect(url);
    await client.connect();
    for (const key of (await client.keys("duskhall:*:room:*")).map(String)) {
      const roomId = key.split(":").at(-1)!;
      const fields = unpacked(await client.hGetAll(key));
      const isArchived = !("0" in fields);
      const lines = isArchived ? [] : entriesOf(fields).map(({ shown }) => shown);
      // Part 0 is the final room, and the dictionary of the pages that follow.
      for (let part = 0, dictionary: Buffer | undefined; isArchived; part++) {
        const page = await client.hGet(key.replace(/room:.*/, "archive"), `${roomId} ${part}`);
        if (page === null) break;
        if (part === 0) dictionary = inflateSync(page);
        else lines.push(...inflateSync(page, { dictionary }).toString().split("\n"));
      }
      const [opening, ...diffs] = lines.map((line) => JSON.parse(line));
      const applied = versionsIn(
        Object.entries(fields).flatMap(([name, batch]) => (name.startsWith("c:") ? batch : [])),
        Object.entries(fields).map(([name, entry]) => [Number(name), entry]),
        Number(fields.base),
      );
      const views = isArchived ? JSON.parse(fields.snapshot!).record.secret.views : undefined;
      if (opening) yield { roomId, head: fields.head!, opening, diffs, applied, views };
    }
    client.destroy();
  }
}

/** A room's hash from each node that has it and is up. */
export function copyRoom(nodes: TestRedis[], roomId: string): Record<string, string>[] {
  const copies: Record<string, string>[] = [];
  const copyFrom = async (node: TestRedis) => {
    const [key] = await node.command("KEYS", `duskhall:*:room:${roomId}`);
    if (!key) return void copies.push({});
    const client = connect(node.url);
    await client.connect();
    copies.push(unpacked(await client.hGetAll(key).finally(() => client.destroy())));
  };
  for (const node of nodes) copyFrom(node).catch(() => undefined);
  return copies;
}
