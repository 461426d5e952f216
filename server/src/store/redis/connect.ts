import { readFileSync } from "node:fs";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import type { Settings } from "#server/settings.js";
import { StartupError } from "#server/startup-error.js";

const STARTUP_PATIENCE_MS = 4000;
const LOADING_GRACES = 5;
const REFUSED_LOGIN = /WRONGPASS|NOAUTH|invalid password|without any password configured/i;

export type RedisClient = Redis | Cluster;

export interface RedisClients {
  commands: RedisClient;
  /** On a cluster this is `commands`, which keeps one subscribing connection to each master. */
  subscriber: RedisClient;
  description: string;
  /** The `INFO` of one master. */
  info: Record<string, string>;
}

interface Address {
  host: string;
  port: number;
}

const retryDelay = (attempt: number): number => Math.min(attempt * 25, 500);

/** Connects to a single Redis, to the master that Sentinel names, or to a cluster, which it tells by asking. */
export async function connectRedis(settings: Settings): Promise<RedisClients> {
  const url = new URL(settings.redisUrl as string);
  const nodes = [url, ...settings.redisNodes.map((node) => new URL(`redis://${node}`))].map(addressOf);
  const place = `${url.protocol}//${url.hostname}:${url.port || 6379}`;
  const options = optionsFor(url, settings);
  const master = settings.redisSentinelMaster;

  const first = master
    ? await ready(new Redis({ ...options, ...sentinelOptions(master, nodes, options, settings) }), place)
    : await firstReachable(nodes, options, place);
  const info = parseInfo(await first.info());
  if (info.cluster_enabled !== "1") {
    const description = master ? `Redis "${master}" through Sentinel at ${place}` : `Redis at ${place}`;
    return { commands: first, subscriber: await ready(first.duplicate(), place), description, info };
  }

  first.disconnect();
  const { retryStrategy: _retry, enableOfflineQueue: _queue, ...redisOptions } = options;
  const cluster = new Cluster(nodes, {
    redisOptions,
    shardedSubscribers: true,
    enableOfflineQueue: false,
    clusterRetryStrategy: retryDelay,
    slotsRefreshInterval: 5000,
  });
  await ready(cluster, place);
  return { commands: cluster, subscriber: cluster, description: `Redis Cluster at ${place}`, info };
}

function addressOf(url: URL): Address {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || 6379) };
}

function optionsFor(url: URL, settings: Settings): RedisOptions {
  const db = Number(url.pathname.slice(1));
  if (!Number.isInteger(db) || db < 0) throw new StartupError("REDIS_URL: the path must be a database number.");
  return {
    db,
    username: decodeLogin(url.username),
    password: decodeLogin(url.password),
    tls:
      url.protocol === "rediss:"
        ? { ca: readCa(settings), rejectUnauthorized: !settings.redisTlsSelfSigned }
        : undefined,
    connectionName: "duskhall",
    connectTimeout: 3000,
    socketTimeout: 5000,
    retryStrategy: retryDelay,
    maxLoadingRetryTime: 250,
    // The offline queue has no cap, so `RedisConnection` does the waiting. What was sent and not answered is sent again
    // after a reconnect, which every script here can bear.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: true,
    maxRetriesPerRequest: 10,
    // A master that has been demoted: look for the new one, and send the command there.
    reconnectOnError: (error) => (error.message.includes("READONLY") ? 2 : false),
  };
}

function decodeLogin(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw new StartupError("REDIS_URL: a % in the user name or password must be written %25.");
  }
}

function readCa({ redisTlsCaFile }: Settings): Buffer | undefined {
  try {
    return redisTlsCaFile === undefined ? undefined : readFileSync(redisTlsCaFile);
  } catch (error) {
    throw new StartupError(`REDIS_TLS_CA_FILE cannot be read: ${(error as Error).message}`);
  }
}

function sentinelOptions(name: string, sentinels: Address[], { tls }: RedisOptions, settings: Settings): RedisOptions {
  return {
    name,
    sentinels,
    sentinelPassword: settings.redisSentinelPassword,
    sentinelRetryStrategy: retryDelay,
    sentinelCommandTimeout: 1000,
    failoverDetector: true,
    sentinelTLS: tls as RedisOptions["sentinelTLS"],
    enableTLSForSentinelMode: tls !== undefined,
  };
}

async function firstReachable(nodes: Address[], options: RedisOptions, place: string): Promise<Redis> {
  const [node, ...others] = nodes;
  try {
    return await ready(new Redis({ ...options, ...node }), place);
  } catch (error) {
    if (others.length === 0) throw error;
    return firstReachable(others, options, place);
  }
}

/** Waits out a Redis that is starting too, or loading its data, but not one that will never let us in. */
function ready<Client extends RedisClient>(client: Client, place: string): Promise<Client> {
  return new Promise((resolve, reject) => {
    let cause = "it did not answer";
    const fail = (message: string): void => {
      clearTimeout(timer);
      client.disconnect();
      reject(new StartupError(message));
    };
    // A Redis that has taken the connection and is not ready is loading its data, which can take a while.
    let graces = LOADING_GRACES;
    const timer = setTimeout(() => {
      if (client.status === "connect" && graces-- > 0) timer.refresh();
      else fail(`Cannot reach Redis at ${place} (REDIS_URL): ${cause}.`);
    }, STARTUP_PATIENCE_MS);
    let connected = false;
    client.on("error", (error: NodeJS.ErrnoException) => {
      if (connected) return;
      cause = (error.message || String(error.code)).replace(/\s+/g, " ");
      if (REFUSED_LOGIN.test(cause)) fail(`Redis at ${place} refused the password. Check REDIS_URL.`);
      else if (/certificate/i.test(cause)) {
        fail(`Redis at ${place} is not trusted (${cause}). Set REDIS_TLS_CA_FILE, or REDIS_TLS_SELF_SIGNED=on.`);
      }
    });
    client.once("ready", () => {
      connected = true;
      clearTimeout(timer);
      resolve(client);
    });
  });
}

function parseInfo(text: string): Record<string, string> {
  return Object.fromEntries(text.split("\r\n").map((line) => line.split(":", 2) as [string, string]));
}
