import type { TestRedis } from "./redis.js";

/** The ids of the rooms whose replays a single Redis holds, in no order. */
export async function archivedRooms(redis: TestRedis): Promise<string[]> {
  const keys: string[] = await redis.command("KEYS", "duskhall:*:archive");
  const fields: string[][] = await Promise.all(keys.map((key) => redis.command("HKEYS", key)));
  return fields.flat().flatMap((field) => (field.endsWith(" 0") ? field.slice(0, -2) : []));
}
