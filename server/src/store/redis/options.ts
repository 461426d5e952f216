import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import type { RedisOptions } from "ioredis";
import type { Settings } from "#server/settings.js";
import { StartupError } from "#server/startup-error.js";

export interface Address {
  host: string;
  port: number;
}

export const retryDelay = (attempt: number): number => Math.min(attempt * 25, 500);

export function hostAndPort(url: URL): Address {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || 6379) };
}

export function optionsFor(url: URL, nodes: Address[], settings: Settings): RedisOptions {
  const db = Number(url.pathname.slice(1));
  if (!Number.isInteger(db) || db < 0) throw new StartupError("REDIS_URL: the path must be a database number.");
  return {
    db,
    username: decodeLogin(url.username),
    password: decodeLogin(url.password),
    tls: url.protocol === "rediss:" ? tlsOptions(nodes, settings) : undefined,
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

/** Sentinel and cluster nodes name each other by address, so a certificate may name a host of the settings instead. */
function tlsOptions(nodes: Address[], settings: Settings): ConnectionOptions {
  return {
    ca: readCa(settings),
    rejectUnauthorized: !settings.redisTlsSelfSigned,
    checkServerIdentity: (host, certificate) =>
      nodes.some((node) => !checkServerIdentity(node.host, certificate))
        ? undefined
        : checkServerIdentity(host, certificate),
  };
}

/** Node.js sends no name by itself, and a host that serves many databases on one port routes by it (SNI). */
export function withServerName(tls: RedisOptions["tls"], host = ""): RedisOptions["tls"] {
  return tls && { ...(tls as ConnectionOptions), servername: isIP(host) ? undefined : host };
}

function readCa({ redisTlsCaFile }: Settings): Buffer | undefined {
  try {
    return redisTlsCaFile === undefined ? undefined : readFileSync(redisTlsCaFile);
  } catch (error) {
    throw new StartupError(`REDIS_TLS_CA_FILE cannot be read: ${(error as Error).message}`);
  }
}

export function sentinelOptions(
  name: string,
  sentinels: Address[],
  { tls }: RedisOptions,
  settings: Settings,
): RedisOptions {
  return {
    name,
    sentinels,
    sentinelPassword: settings.redisSentinelPassword,
    sentinelRetryStrategy: retryDelay,
    sentinelCommandTimeout: 1000,
    failoverDetector: true,
    sentinelTLS: withServerName(tls, sentinels[0]?.host) as RedisOptions["sentinelTLS"],
    enableTLSForSentinelMode: tls !== undefined,
  };
}
