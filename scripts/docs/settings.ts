import { type Settings, VARIABLES, settingsFrom } from "#server/platform/settings.js";

type Setting = Exclude<keyof Settings, "authenticate" | "onResult">;

/** In the order of the table. Where the schema has no default, the second text says what happens without a value. */
const ABOUT: Record<Setting, string | [about: string, otherwise: string]> = {
  port: "Also `--port`",
  host: ["Also `--host`", "Every interface"],
  dataDir: "The embedded store's folder. Also `--data-dir`",
  games: ["[The games to serve](your-own-game.md#hosting), by id or path. Also `--game`", "The built-in three"],
  publicUrl: "The address in invite links. With a path, everything is served under it",
  clientDir: "Serves another build of the browser game",
  trustProxy: "[Which proxies to believe](#addresses-behind-proxies) about a visitor's address",
  ipv6Prefix:
    "The bits of an IPv6 address that count as one visitor. 56 covers a home with many networks, but may group strangers",
  keepAliveSeconds: "For idle HTTP connections. Keep it above the time for which your proxy reuses one",
  allowedOrigins: "Other sites whose pages may connect and use the HTTP API, or `*`. Programs are always let in",
  pushOrigins: "More origins for [notifications](#notifications). Any player can make the server post to them",
  logLevel: "`debug`, `info`, `warn`, `error` or `silent`",
  logFormat: ["`text` or `json`", "`text` on a terminal"],

  redisUrl: "`redis://[user:password@]host[:port][/db]`, or `rediss://` for TLS",
  redisNodes: "More Sentinels or cluster nodes, as `host:port`",
  redisPrefix: "Begins every key and channel",
  redisSentinelMaster: "The master's name",
  redisSentinelPassword: "The Sentinels' own password",
  redisMinReplicas: ["[Replicas](redis.md#replicas) that must hold a write", "1 once a master has had two, else 0"],
  redisMayLoseData: "Starts even on a Redis that is [set up to lose data](redis.md#what-is-checked-at-start)",
  redisTlsCaFile: "The certificate to trust",
  redisTlsSelfSigned: "Encrypts, but accepts any certificate",

  adminToken: "The host's secret, for [moderation](club.md#getting-in)",
  hallName: "The site's name",
  invitationCode:
    "New players must give it, in any letter case. Rooms, profiles and leaderboards over HTTP then need a player's token",
  chatEnabled: "`off` hides and refuses chat",
  wordFilter: "Hides English swear words in chat, and refuses names with them. It errs both ways",
  blockedWords: "Whole words of your own to treat that way",
  allowedWords: "Whole words that the English filter lets through",

  rateLimits: "`off` lifts the limits marked †, for load tests",
  commandsPerSecond: "† For a player, in bursts of 5 s worth",
  chatMessagesPerMinute: "For a player, in bursts of 5",
  connectionsPerMinute: "† For an address",
  requestsPerMinute: "† For an address, to `/api` and `/metrics`. Pages and files get five times as many",
  guestsPerMinute: "† New guests for an address",
  roomsPerMinute: "† For an address, with quick matches, rematches and tournaments",
  maxConnectionsPerAddress: "† Open at once",
  maxRoomsPerPlayer: "† Made and not finished",
  maxRoomsPerConnection: "† Followed at once",
  maxRooms: "In the store",
  maxTournaments: "Unfinished",
  maxCommandsPerRoom: "[From each player](club.md#a-room-that-grows)",
  maxUnwatchedMoves: "† Moves of [bots and timers](club.md#bots) with nobody there",
  maxMessageBytes: "A larger message is refused. At four times this, its sender is dropped",
  maxMessageDepth: "Levels of nesting in a message",
  maxBufferedBytes: "A client with more unread is dropped",
  storeSizeMb: ["Set it to use less, or if Redis hides its `maxmemory`", "What the store says"],
  roomBudgetMb: ["† A room's [budget](club.md#budgets)", "1/20 of the store"],
  playerBudgetMb: ["† A player's", "1/10, and at least two rooms'"],
  addressBudgetMb: ["† An address's", "1/3, and at least two players'"],
  replayBudgetMb: [
    "All replays together. 512 on a Redis with no limit, and at most 512 embedded",
    "1/4 of `maxmemory` or the disk",
  ],

  lobbyIdleSeconds: "A lobby that nobody has open is then removed. A slow match's waits one turn",
  hostAwaySeconds:
    "In an unchanged lobby, an absent host then loses the role, and in a quick match a player their seat",
  readySeconds: "A quick match's countdown. It doubles with loadouts, and again in a tournament",
  reconnectSeconds: "How long a disconnected player stays ready",
  matchIdleSeconds: "An unopened match with no clock then ends as `abandoned`, and keeps its replay",
  pausedDays: "A paused match then ends with no winner. A tournament's paused lobby is removed",
  finishedRoomSeconds: "Keeps a finished room's chat and command ids. Less shortens the time for safe resends",
  replayDays: "Keeps replays and finished tournaments",
  guestDays: "Keeps an absent guest who never finished a match, chose a name or saved a loadout",
  playerDays: "Keeps any other absent player, with all their data",
  roomCacheSeconds: "Keeps a room with no viewers in a process's memory",
  syncSeconds: "How often a watched room is checked against the store, in case a message was lost",

  handlerSeconds: "The [longest call into a game](your-own-game.md#faults-and-limits)",
  botDelayMs: "A bot's pause before a move",
  botThreads: "For hard bots, and the bots of games that you add",
  botThinkSeconds: "How long an added game's bot may think",
};

function shown(value: unknown): string {
  if (typeof value === "boolean") return value ? "`on`" : "`off`";
  if (typeof value === "number") return String(value);
  const text = [value ?? []].flat().join(",");
  return text && `\`${text}\``;
}

/** The names and the defaults are the schema's. */
export function settingsTable(): string {
  const defaults = settingsFrom({});
  const variableOf = (setting: string): string => setting.replace(/[A-Z]/g, "_$&").toUpperCase();
  const described = Object.keys(ABOUT).map(variableOf);
  const odd = [...VARIABLES, ...described].filter((name) => VARIABLES.includes(name) !== described.includes(name));
  if (odd.length > 0) throw new Error(`scripts/docs/settings.ts and the schema differ in ${odd.join(", ")}.`);
  const rows = Object.entries(ABOUT).map(([setting, texts]) => {
    const [about, otherwise = ""] = [texts].flat();
    return `| \`${variableOf(setting)}\` | ${shown(defaults[setting as Setting]) || otherwise} | ${about} |`;
  });
  return ["| Setting | Default | Meaning |", "| - | - | - |", ...rows].join("\n");
}
