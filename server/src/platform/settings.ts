import { Server as NetServer } from "node:net";
import proxyAddr from "proxy-addr";
import { z } from "zod";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { StartupError } from "./startup-error.js";

function number(least: number, most: number, whole: boolean): z.ZodType<number> {
  const error = `must be a ${whole ? "whole " : ""}number from ${least} to ${most}`;
  const base = z.coerce.number({ error }).min(least, error).max(most, error);
  return whole ? base.int(error) : base;
}

const count = number(1, 1e9, true);
const amount = number(0.000001, 1e10, false);
const toggle = z.union([z.boolean(), z.stringbool()], "must be on or off");

function list(item: z.ZodType<string, string>): z.ZodType<string[]> {
  const split = (value: unknown): unknown =>
    typeof value === "string" ? value.split(/[\s,]+/).filter(Boolean) : value;
  return z.preprocess(split, z.array(item));
}

// A program needs no types for Node to use ours, so these name only a little of Node's own.
/** What `createServer` from `node:http` gives. */
type HttpServer = { readonly keepAliveTimeout: number; closeAllConnections(): void };
type RequestHeaders = { cookie?: string; authorization?: string; [name: string]: string | string[] | undefined };

const webUrl = z.url({ protocol: /^https?$/, error: "must be an address such as https://example.com", abort: true });
const site = webUrl.transform((url) => new URL(url).origin);
const PATH = /^(\/[\w~-][\w.~-]*)*\/*$/;
const PATH_LETTERS = "such as /play, with only letters, digits and - _ . ~ between its slashes";
const hallUrl = webUrl
  .refine((url) => PATH.test(pathOf(url)), `must have no path, or one ${PATH_LETTERS}`)
  .transform((url) => new URL(url).origin + pathOf(url));

/** A URL's path, with no slash at its end. */
function pathOf(url: string): string {
  return new URL(url).pathname.replace(/\/+$/, "");
}

function isSubnet(text: string): boolean {
  try {
    proxyAddr.compile(text);
    // A bare number would be read as an IPv4 address.
    return !/^\d+$/.test(text);
  } catch {
    return false;
  }
}

const PROXIES = "must be on, off, a number of proxies up to 20, or subnets such as 10.0.0.0/8";
const proxies = z.union([toggle, list(z.string().refine(isSubnet, { abort: true })), number(0, 20, true)], PROXIES);

/** One of the host's own users. The id is public, and is the `playerId` wherever they appear. */
export interface HostUser {
  id: string | number;
  name: string;
}

/** What only a program can give: no environment variable stands for these. */
const hooks = {
  server: z
    .custom<HttpServer>((value) => value instanceof NetServer, "must be an HTTP server, as createServer(app) gives")
    .optional(),
  basePath: z
    .string()
    .regex(PATH, `must be a path ${PATH_LETTERS}`)
    .transform((path) => path.replace(/\/+$/, ""))
    .default(""),
  authenticate:
    hook<
      (
        auth: Record<string, unknown>,
        request: { headers: RequestHeaders },
      ) => HostUser | null | Promise<HostUser | null>
    >(),
  mayCreateRoom:
    hook<
      (asked: {
        playerId: string;
        game: string;
        options: Record<string, unknown>;
      }) => boolean | string | Promise<boolean | string>
    >(),
  onResult: hook<(match: { roomId: string; state: RoomState }) => unknown>(),
};

function hook<Hook>(): z.ZodOptional<z.ZodType<Hook>> {
  return z.custom<Hook>((value) => typeof value === "function", "must be a function").optional();
}

const schema = z.strictObject({
  ...hooks,
  games: list(z.string().min(1, "must be a path, or the id of a built-in game")).default([]),
  port: number(0, 65535, true).default(3000),
  host: z.string().optional(),
  publicUrl: hallUrl.optional(),
  dataDir: z.string().default("./data"),
  clientDir: z.string().optional(),
  trustProxy: proxies.default(false),
  ipv6Prefix: number(16, 128, true).default(64),
  keepAliveSeconds: number(1, 86_400, true).default(125),
  allowedOrigins: list(z.union([z.literal("*"), site], "must be * or addresses such as https://example.com")).default(
    [],
  ),
  pushOrigins: list(site).default([]),
  logLevel: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  logFormat: z.enum(["json", "text"]).optional(),

  redisUrl: z
    .url({ protocol: /^rediss?$/, hostname: /./, error: "must look like redis://host:port or rediss://host:port" })
    .optional(),
  redisNodes: list(
    z
      .string()
      .refine((node) => /^[^/@?#]+:\d+$/.test(node) && URL.canParse(`redis://${node}`), "must be a list of host:port"),
  ).default([]),
  redisPrefix: z
    .string()
    .regex(/^[\w.:-]+$/, "may hold only letters, digits and _ . : -")
    .default("duskhall"),
  redisSentinelMaster: z.string().optional(),
  redisSentinelPassword: z.string().optional(),
  redisMinReplicas: number(0, 100, true).optional(),
  redisMayLoseData: toggle.default(false),
  redisTlsCaFile: z.string().optional(),
  redisTlsSelfSigned: toggle.default(false),

  adminToken: z.string().trim().min(1, "must not be empty").optional(),
  hallName: z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(40, "must be at most 40 characters long")
    .default("Duskhall"),
  invitationCode: z.string().trim().min(6, "must be at least 6 characters long").optional(),
  chatEnabled: toggle.default(true),
  wordFilter: toggle.default(false),
  allowedWords: list(z.string().min(1, "must be a list of words")).default([]),
  blockedWords: list(z.string().min(1, "must be a list of words")).default([]),

  rateLimits: toggle.default(true),
  commandsPerSecond: amount.default(30),
  chatMessagesPerMinute: amount.default(20),
  connectionsPerMinute: amount.default(600),
  requestsPerMinute: amount.default(6000),
  guestsPerMinute: amount.default(120),
  roomsPerMinute: amount.default(120),
  maxConnectionsPerAddress: count.default(400),
  maxRoomsPerPlayer: count.default(50),
  maxRoomsPerConnection: count.default(200),
  maxRooms: count.default(50_000),
  maxTournaments: count.default(2000),
  maxCommandsPerRoom: count.default(50_000),
  maxUnwatchedMoves: count.default(1000),
  storeSizeMb: amount.optional(),
  roomBudgetMb: amount.optional(),
  playerBudgetMb: amount.optional(),
  addressBudgetMb: amount.optional(),
  maxMessageBytes: number(1024, 1e7, true).default(32_768),
  maxMessageDepth: number(6, 100, true).default(12),
  maxBufferedBytes: number(1024, 1e9, true).default(1_048_576),

  lobbyIdleSeconds: amount.default(1800),
  hostAwaySeconds: amount.default(60),
  readySeconds: amount.default(30),
  reconnectSeconds: amount.default(15),
  matchIdleSeconds: amount.default(30 * 86_400),
  pausedDays: amount.default(7),
  handlerSeconds: number(0.1, 600, false).default(2),
  finishedRoomSeconds: amount.default(600),
  roomCacheSeconds: amount.default(60),
  syncSeconds: amount.default(10),
  replayDays: amount.default(30),
  replayBudgetMb: amount.optional(),
  guestDays: amount.default(30),
  playerDays: amount.default(730),
  botDelayMs: number(0, 60_000, true).default(400),
  botThreads: number(1, 64, true).default(1),
  botThinkSeconds: number(0.1, 600, false).default(10),
});

export type Settings = z.output<typeof schema>;

/** A server's settings. Each is named like its environment variable: `REDIS_URL` is `redisUrl`. */
export type ServerOptions = Partial<Settings>;

function variableName(setting: string): string {
  return setting.replace(/[A-Z]/g, "_$&").toUpperCase();
}

const FROM_ENV = Object.keys(schema.shape).filter((setting) => !(setting in hooks));

/** The name of each setting's environment variable. */
export const VARIABLES = FROM_ENV.map(variableName);

/** Never repeats the value, which may hold a password. */
function settle(input: object, nameOf: (setting: string) => string): Settings {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    path.length === 0 ? message : `${nameOf(String(path[0]))}: ${message}`,
  );
  throw new StartupError(`Bad setting. ${[...new Set(problems)].join("; ")}`);
}

export function settingsFrom(options: ServerOptions): Settings {
  const settings = settle(options, (setting) => setting);
  if (settings.publicUrl === undefined) return settings;
  const basePath = pathOf(settings.publicUrl) || settings.basePath;
  if (settings.basePath && settings.basePath !== basePath)
    throw new StartupError(`Bad setting. basePath is ${settings.basePath}, but the path of publicUrl is ${basePath}.`);
  return { ...settings, basePath, publicUrl: new URL(settings.publicUrl).origin + basePath };
}

/** The settings that environment variables give. An empty one counts as unset. Throws an error that names a bad one. */
export function optionsFromEnv(env: Record<string, string | undefined> = process.env): ServerOptions {
  const values = FROM_ENV.map((setting) => [setting, env[variableName(setting)]?.trim() || undefined]);
  return settle(Object.fromEntries(values), variableName);
}
