import { randomBytes } from "node:crypto";
import type { Settings } from "#server/settings.js";
import type { Store } from "#server/store/store.js";
import { archive } from "./archive.js";
import { bus } from "./bus.js";
import { connectRedis } from "./connect.js";
import { Inbox } from "./inbox.js";
import { Keys } from "./keys.js";
import { RedisConnection } from "./connection.js";
import { rankings } from "./rankings.js";
import { records } from "./records.js";
import { RedisRoomLogs } from "./room-logs.js";
import { usage } from "./usage.js";

const ARCHIVE_BYTES_WITHOUT_MAXMEMORY = 64 * 2 ** 20;

export async function openRedisStore(settings: Settings, onError: (error: Error) => void): Promise<Store> {
  const { commands, subscriber, description, info } = await connectRedis(settings);
  const connection = new RedisConnection(commands, onError);
  const keys = new Keys(settings.redisPrefix, commands.isCluster);
  const processId = randomBytes(6).toString("base64url");
  const inbox = new Inbox(subscriber, connection, [...keys.inboxes(processId), keys.bus]);
  await inbox.open();
  return {
    description,
    warnings: warningsFrom(info),
    defaultArchiveBytes: Math.floor(Number(info.maxmemory) / 4) || ARCHIVE_BYTES_WITHOUT_MAXMEMORY,
    rooms: new RedisRoomLogs(connection, keys, inbox, processId),
    records: records(connection, keys.prefix),
    rankings: rankings(connection, `${keys.prefix}ranking:`),
    archive: archive(connection, `${keys.prefix}{archive}:`),
    bus: bus(connection, inbox, keys.bus, onError),
    usage: usage(connection),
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
