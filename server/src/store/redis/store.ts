import { randomBytes } from "node:crypto";
import type { Settings } from "../../settings.js";
import type { Archive, Rankings, Records, Store } from "../store.js";
import { connectRedis } from "./connect.js";
import { Inbox } from "./inbox.js";
import { Keys } from "./keys.js";
import { RedisLink } from "./link.js";
import { RedisRoomLogs } from "./room-logs.js";
import { EVEN_WHEN_FULL } from "./room-scripts.js";

const ARCHIVE_BYTES_WITHOUT_MAXMEMORY = 64 * 2 ** 20;

export async function openRedisStore(settings: Settings, onError: (error: Error) => void): Promise<Store> {
  const { commands, subscriber, description, info } = await connectRedis(settings);
  const link = new RedisLink(commands, onError);
  const keys = new Keys(settings.redisPrefix, commands.isCluster);
  const processId = randomBytes(6).toString("base64url");
  const inbox = new Inbox(subscriber, link, keys.inboxes(processId));
  await inbox.open();
  return {
    description,
    warnings: warningsFrom(info),
    defaultArchiveBytes: Math.floor(Number(info.maxmemory) / 4) || ARCHIVE_BYTES_WITHOUT_MAXMEMORY,
    rooms: new RedisRoomLogs(link, keys, inbox, processId),
    records: records(link, keys.prefix),
    rankings: rankings(link, `${keys.prefix}ranking:`),
    archive: archive(link, `${keys.prefix}{archive}:`),
    ping: async () => void (await link.call((client) => client.ping())),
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

function records(link: RedisLink, prefix: string): Records {
  const swap = link.script<number>(`
    local value, expected, next, lifetime = redis.call('GET', KEYS[1]) or '', unpack(ARGV)
    if value ~= expected then return value == next and 1 or 0 end
    if next == '' then redis.call('DEL', KEYS[1])
    elseif lifetime == '' then redis.call('SET', KEYS[1], next)
    else redis.call('SET', KEYS[1], next, 'PX', lifetime) end
    return 1`);
  return {
    get: (key) => link.call((client) => client.get(prefix + key)),
    swap: async (key, expected, next, lifetimeMs) =>
      (await swap([prefix + key], [expected ?? "", next ?? "", lifetimeMs === null ? "" : Math.ceil(lifetimeMs)])) ===
      1,
  };
}

function rankings(link: RedisLink, prefix: string): Rankings {
  return {
    set: async (name, member, score) => {
      const key = prefix + name;
      await link.call((client) => (score === null ? client.zrem(key, member) : client.zadd(key, score, member)));
    },
    page: (name, offset, count) => link.call((client) => client.zrevrange(prefix + name, offset, offset + count - 1)),
  };
}

function archive(link: RedisLink, prefix: string): Archive {
  const data = `${prefix}data`;
  const keys = [data, `${prefix}order`, `${prefix}bytes`];
  const put = link.script(`
    ${EVEN_WHEN_FULL}
    if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[3]) == 0 then return end
    redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
    redis.call('INCRBY', KEYS[3], #ARGV[3])`);
  const trimSome = link.script<number>(`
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
    get: (roomId) => link.call((client) => client.hgetBuffer(data, roomId)),
    trim: async (oldest, bytes) => {
      while ((await trimSome(keys, [oldest, bytes])) === 1);
    },
  };
}
