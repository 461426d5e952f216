import type { Settings } from "#server/platform/settings.js";
import { StartupError } from "#server/platform/startup-error.js";
import { type Store, StoreUnavailable, USUAL_ARCHIVE_BYTES } from "#server/platform/store/store.js";
import type { Activity } from "#server/platform/activity.js";
import { randomText } from "#server/platform/ids.js";
import { RedisArchive } from "./archive.js";
import { Buckets } from "./buckets.js";
import { bus } from "./bus.js";
import { RedisClock } from "./clock.js";
import { connectRedis } from "./connect.js";
import { Inbox } from "./inbox.js";
import { Keys } from "./keys.js";
import { LossWatch } from "./losses.js";
import { RedisConnection } from "./connection.js";
import { rankings } from "./rankings.js";
import { records } from "./records.js";
import { Replicas } from "./replicas/replicas.js";
import { refuseIfUnsafe } from "./risks.js";
import { RedisRoomLogs } from "./room-logs.js";
import { usage } from "./usage.js";
import { ledgers } from "./ledgers.js";

/** `repair` is called when Redis has lost data, to put back what every store must hold. */
export async function openRedisStore(
  settings: Settings,
  onError: (error: Error) => void,
  repair: () => Promise<void>,
  activity: Activity,
): Promise<Store & { buckets: Buckets }> {
  const { commands, subscriber, description, info } = await connectRedis(settings);
  const { isCluster } = commands;
  const connection = new RedisConnection(commands, onError);
  const keys = new Keys(settings.redisPrefix, isCluster);
  const buckets = new Buckets(connection, keys, onError);
  const processId = randomText(6);
  const inbox = new Inbox(subscriber, connection, [...keys.inboxes(processId), keys.bus]);
  const clock = new RedisClock(connection, `${keys.prefix}clock`);
  const countKey = `${keys.prefix}replicas`;
  let losses: LossWatch | undefined;
  const close = async (): Promise<void> => {
    losses?.stop();
    activity.stop();
    inbox.close();
    commands.disconnect();
  };
  let warnings: string[];
  try {
    warnings = await refuseIfUnsafe(commands, settings);
    await Promise.all([inbox.open(activity), clock.start(activity)]);
  } catch (error) {
    await close();
    throw error instanceof StartupError
      ? error
      : new StartupError(`Cannot use ${description}. ${(error as Error).message}`);
  }
  return {
    description,
    warnings,
    defaultArchiveBytes: Math.floor(Number(info?.maxmemory) / 4) || USUAL_ARCHIVE_BYTES,
    rooms: new RedisRoomLogs(buckets, inbox, processId, activity),
    records: records(connection, keys.prefix),
    rankings: rankings(connection, `${keys.prefix}ranking:`),
    ledgers: ledgers(connection, keys.prefix, clock.now),
    archive: new RedisArchive(buckets),
    buckets,
    bus: bus(connection, inbox, keys.bus, onError),
    usage: usage(connection),
    now: clock.now,
    opened: (warn) => {
      connection.replicas = new Replicas({ minReplicas: settings.redisMinReplicas, isCluster, countKey, warn });
      losses = new LossWatch({ connection, keys, settings, now: clock.now, warn, repair }, warnings);
    },
    ping: async () => {
      // One shard's silence is no reason to turn away the players of the others.
      await Promise.all([connection.call((client) => client.ping()), isCluster || losses?.look()]);
      if (losses?.isRecent) throw new StoreUnavailable("Redis has lost data");
    },
    close,
  };
}
