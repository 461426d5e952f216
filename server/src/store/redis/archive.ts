import type { Archive } from "#server/store/store.js";
import type { RedisConnection } from "./connection.js";
import { EVEN_WHEN_FULL } from "./room-scripts.js";

export function archive(connection: RedisConnection, prefix: string): Archive {
  const data = `${prefix}data`;
  const keys = [data, `${prefix}order`, `${prefix}bytes`];
  const put = connection.script(`
    ${EVEN_WHEN_FULL}
    if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[3]) == 0 then return end
    redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
    redis.call('INCRBY', KEYS[3], #ARGV[3])`);
  const trimSome = connection.script<number>(`
    for _ = 1, 500 do
      local oldest = redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')
      if #oldest == 0 then return 0 end
      local fits = tonumber(redis.call('GET', KEYS[3]) or 0) <= tonumber(ARGV[2])
      if fits and tonumber(oldest[2]) >= tonumber(ARGV[1]) then return 0 end
      local size = redis.call('HSTRLEN', KEYS[1], oldest[1])
      redis.call('HDEL', KEYS[1], oldest[1])
      redis.call('ZREM', KEYS[2], oldest[1])
      redis.call('DECRBY', KEYS[3], size)
    end
    return 1`);
  return {
    put: async (roomId, at, blob) => void (await put(keys, [roomId, at, blob])),
    get: (roomId) => connection.call((client) => client.hgetBuffer(data, roomId)),
    trim: async (oldest, bytes) => {
      while ((await trimSome(keys, [oldest, bytes])) === 1);
    },
  };
}
