import type { Rankings } from "#server/store/store.js";
import type { RedisConnection } from "./connection.js";

export function rankings(connection: RedisConnection, prefix: string): Rankings {
  return {
    set: async (name, member, score) => {
      const key = prefix + name;
      await connection.call((client) => (score === null ? client.zrem(key, member) : client.zadd(key, score, member)));
    },
    page: (name, offset, count) =>
      connection.call((client) => client.zrevrange(prefix + name, offset, offset + count - 1)),
  };
}
