import type { Buckets } from "#server/platform/store/redis/buckets.js";
import { EVEN_WHEN_FULL, LIST_FUNCTIONS } from "#server/platform/store/redis/lua.js";
import { fieldsFor } from "#server/platform/store/redis/packs.js";
import { placesOf } from "#server/platform/store/redis/room-index.js";
import type { Backend } from "./migration.js";

/** The fields and their values follow the first two arguments. An empty value deletes its field. */
const REPLACE_ROOM = `${LIST_FUNCTIONS}
  if redis.call('HGET', KEYS[1], 'snapshot') ~= ARGV[1] then return end
  ${EVEN_WHEN_FULL}
  for at = 3, #ARGV, 2 do
    if ARGV[at + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[at]) else redis.call('HSET', KEYS[1], ARGV[at], ARGV[at + 1]) end
  end
  list(KEYS[2], ARGV[2])`;

const REPLACE_REPLAY = `
  local id, at, oldSize, size = unpack(ARGV, 1, 4)
  local member = id .. ' ' .. (#ARGV - 4) .. ' '
  if redis.call('ZREM', KEYS[2], member .. oldSize) == 0 then return end
  redis.call('ZADD', KEYS[2], at, member .. size)
  redis.call('HINCRBY', KEYS[1], 'bytes', size - oldSize)
  for part = 5, #ARGV do redis.call('HSET', KEYS[1], id .. ' ' .. (part - 5), ARGV[part]) end`;

export function redisBackend({ connection, keys }: Buckets): Backend {
  const listeners = `return redis.call('PUBSUB', '${keys.isCluster ? "SHARDNUMSUB" : "NUMSUB"}', KEYS[1])[2]`;
  const setRank = connection.script(`${EVEN_WHEN_FULL} redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))`);
  const archive = `${keys.prefix}{archive}:`;
  const sizeOf = (parts: Buffer[]): number => parts.reduce((sum, part) => sum + part.length, 0);
  return {
    hasProcessOf: async (format) =>
      (await connection.script<number>(listeners)([keys.prefix + (format < 3 ? "bus" : `bus:${format}`)], [])) > 0,
    setRank: (name, member, score) =>
      setRank([`${keys.prefix}ranking:${name}`], score === null ? ["ZREM", member] : ["ZADD", score, member]).then(
        () => true,
      ),
    replaceRoom: ({ roomId, snapshot: old, answers: oldAnswers }, { snapshot, entries, listing, answers }) => {
      const places = listing ? placesOf(roomId, listing) : "";
      const log = new Map([...entries.map(([version]) => [version, ""] as const), ...fieldsFor(entries)]);
      const rest = Object.entries({ snapshot, listed: listing?.summary ?? "", places, standing: "" });
      const gone = oldAnswers.filter(([name]) => !answers.some(([kept]) => kept === name)).map(([name]) => [name, ""]);
      const answered = [...answers, ...gone].map(([name, text]) => [`c:${name}`, text as string]);
      const args = [old, places, ...[...log, ...rest, ...answered].flat()];
      return connection.script(REPLACE_ROOM)([keys.room(roomId), keys.beside(roomId, "lists")], args);
    },
    replaceReplay: ({ roomId, at, parts: old }, parts) => {
      const sets = [keys.beside(roomId, "archive"), keys.beside(roomId, "archive:order")];
      return connection.script(REPLACE_REPLAY)(sets, [roomId, at, sizeOf(old), sizeOf(parts), ...parts]);
    },
    async *wholeReplays() {
      for (const roomId of await connection.call((client) => client.hkeys(`${archive}data`))) {
        const data = await connection.call((client) => client.hgetBuffer(`${archive}data`, roomId));
        if (data)
          yield { roomId, data, drop: () => connection.call((client) => client.hdel(`${archive}data`, roomId)) };
      }
    },
    dropFormat1Indexes: () => {
      const indexes = [`${archive}order`, `${archive}bytes`, ...keys.buckets.map((bucket) => `${bucket}list`)];
      return Promise.all(indexes.map((key) => connection.call((client) => client.unlink(key))));
    },
  };
}
