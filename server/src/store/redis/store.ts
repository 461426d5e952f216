import { randomBytes } from "node:crypto";
import type { Settings } from "#server/settings.js";
import type { Archive, Rankings, Records, Store } from "#server/store/store.js";
import { connectRedis } from "./connect.js";
import { Inbox } from "./inbox.js";
import { Keys } from "./keys.js";
import { RedisConnection } from "./connection.js";
import { RedisRoomLogs } from "./room-logs.js";
import { EVEN_WHEN_FULL } from "./room-scripts.js";

const ARCHIVE_BYTES_WITHOUT_MAXMEMORY = 64 * 2 ** 20;

export async function openRedisStore(settings: Settings, onError: (error: Error) => void): Promise<Store> {
  const { commands, subscriber, description, info } = await connectRedis(settings);
  const connection = new RedisConnection(commands, onError);
  const keys = new Keys(settings.redisPrefix, commands.isCluster);
  const processId = randomBytes(6).toString("base64url");
  const inbox = new Inbox(subscriber, connection, keys.inboxes(processId));
  await inbox.open();
  return {
    description,
    warnings: warningsFrom(info),
    defaultArchiveBytes: Math.floor(Number(info.maxmemory) / 4) || ARCHIVE_BYTES_WITHOUT_MAXMEMORY,
    rooms: new RedisRoomLogs(connection, keys, inbox, processId),
    records: records(connection, keys.prefix),
    rankings: rankings(connection, `${keys.prefix}ranking:`),
    archive: archive(connection, `${keys.prefix}{archive}:`),
    now: () => Date.now(),
    ping: async () => void (await connection.call((client) => client.ping())),
    close: async () => {
      inbox.close();
      commands.disconnect();
    },
  };
}

function warningsFrom({ maxmemory_policy: policy, aof_enabled: appendOnly }: Record<string, string>): string[] {
  const warnings = [];
  if (policy !== undefined && policy !== "noeviction") {
    warnings.push(`Redis has maxmemory-policy ${policy}, and may delete live rooms when it is full. Set noeviction.`);
  }
  if (appendOnly === "0") {
    warnings.push("Redis has appendonly off: if Redis itself restarts, recent moves are lost. Set appendonly yes.");
  }
  return warnings;
}

function records(connection: RedisConnection, prefix: string): Records {
  const swap = connection.script<number>(`
    local value, expected, next, lifetime = redis.call('GET', KEYS[1]) or '', unpack(ARGV)
    if value ~= expected then return value == next and 1 or 0 end
    if next == '' then redis.call('DEL', KEYS[1])
    elseif lifetime == '' then redis.call('SET', KEYS[1], next)
    else redis.call('SET', KEYS[1], next, 'PX', lifetime) end
    return 1`);
  return {
    get: (key) => connection.call((client) => client.get(prefix + key)),
    swap: async (key, expected, next, lifetimeMs) =>
      (await swap([prefix + key], [expected ?? "", next ?? "", lifetimeMs === null ? "" : Math.ceil(lifetimeMs)])) ===
      1,
  };
}

function rankings(connection: RedisConnection, prefix: string): Rankings {
  return {
    set: async (name, member, score) => {
      const key = prefix + name;
      await connection.call((client) => (score === null ? client.zrem(key, member) : client.zadd(key, score, member)));
    },
    page: (name, offset, count) =>
      connection.call((client) => client.zrevrange(prefix + name, offset, offset + count - 1)),
  };
}

function archive(connection: RedisConnection, prefix: string): Archive {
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
