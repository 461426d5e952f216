import { z } from "zod";
import type { AccountInfo } from "./accounts.js";
import { LONGEST_CHAT_MESSAGE } from "./limits.js";
import type { Challenge, SearchStatus } from "./matchmaking.js";
import type { ChatMessage, Joined, Presence, RematchOffer, Snapshot, Welcome } from "./messages.js";
import type { HallInfo, ModeratorNote, NamedPlayer } from "./moderation.js";
import type { MyRoom } from "./players.js";
import {
  actionEnvelope,
  command,
  id,
  line,
  newPassword,
  options,
  password,
  playerId,
  playerName,
  pushEndpoint,
  pushSubscription,
  reason,
  roomCommand,
  roomId,
  roomListQuery,
  username,
} from "./requests.js";
import type { RoomListPage } from "./room-lists.js";
import { type Action, BOT_LEVELS, type Diff } from "./state.js";
import { LONGEST_BREAK_SECONDS, LONGEST_TOURNAMENT_NAME, MOST_SWISS_ROUNDS } from "./tournaments.js";
import { HOLIDAY_DAYS, type Holiday } from "./my-rooms.js";

/** Carries a type where no schema is needed, because the server writes the value. */
interface Typed<Value> {
  readonly type?: Value;
}

function typed<Value = object>(): Typed<Value> {
  return {};
}

/** The heading under which docs/protocol.md lists an event. */
export type Topic =
  | "connection"
  | "rooms"
  | "lists"
  | "chat"
  | "matchmaking"
  | "tournaments"
  | "daily"
  | "accounts"
  | "myRooms"
  | "moderation";

interface Described {
  topic: Topic;
  /** For the reference, in Markdown. */
  about: string;
}

const stored = typed<{ version: number }>();
const done = typed();
const challengeCommand = command.extend({ challengeId: id });
const tournamentCommand = command.extend({ tournamentId: id });

/**
 * Every event that a client may send, apart from those that a game names: its actions and its saved loadouts. The server
 * checks a payload against its schema, which drops unknown fields. The SDK's types follow from this table, and
 * `npm run docs` writes the protocol's reference from it.
 */
export const EVENTS = {
  createRoom: {
    topic: "rooms",
    payload: command.extend({ game: id, options: options.optional() }),
    answer: typed<{ roomId: string; code?: string; warnings?: string[] }>(),
    about: "You are the host, and not yet seated. `code` is for reading out",
  },
  joinRoom: {
    topic: "rooms",
    payload: roomCommand.extend({ as: id }),
    answer: typed<Joined>(),
    about: "`as` is `spectator` or a side, such as `hero`. Diffs follow. Send it again after each reconnect",
  },
  leaveRoom: {
    topic: "rooms",
    payload: z.object({ roomId }),
    answer: done,
    about: "Stops this connection's diffs. It gives up no seat",
  },
  switchSeat: {
    topic: "rooms",
    payload: roomCommand.extend({ as: id }),
    answer: typed<{ seatId: string; version: number }>(),
    about: "Takes a seat on that side, in place of any that you hold",
  },
  leaveSeat: {
    topic: "rooms",
    payload: roomCommand,
    answer: stored,
    about: "In the lobby, or while `state.leavable` is true",
  },
  ready: {
    topic: "rooms",
    payload: roomCommand.loose(),
    answer: stored,
    about: "May bring a `loadout`, also under its game's name for one, such as `army`. Without one you get the default",
  },
  unready: { topic: "rooms", payload: roomCommand, answer: stored, about: "Takes `ready` back" },
  addBot: {
    topic: "rooms",
    payload: roomCommand.extend({ as: id, level: z.enum([...BOT_LEVELS, "random"]) }),
    answer: typed<{ seatId: string; version: number }>(),
    about: "Host only. `level` is `easy`, `normal`, `hard` or `random`, and you get the nearest that the game has",
  },
  removePlayer: {
    topic: "rooms",
    payload: roomCommand.extend({ seatId: id }),
    answer: stored,
    about: "Host only. A removed person can watch, and cannot sit or chat",
  },
  readmitPlayer: {
    topic: "rooms",
    payload: roomCommand.extend({ playerId }),
    answer: stored,
    about: "Host only. Undoes a removal",
  },
  setOptions: {
    topic: "rooms",
    payload: roomCommand.extend({ options }),
    answer: typed<{ version: number; warnings?: string[] }>(),
    about: "Host only. Changes those named; null means the default. Everyone must be ready again",
  },
  legalActions: {
    topic: "rooms",
    payload: z.object({ roomId }),
    answer: typed<{ version: number; actions: Action[] }>(),
    about: "Your moves, as `{event, payload}` ready to send, without `resign` or `mark`",
  },
  resign: { topic: "rooms", payload: actionEnvelope, answer: stored, about: "In or out of turn" },
  abortMatch: {
    topic: "rooms",
    payload: roomCommand,
    answer: stored,
    about: "Calls the match off, while `state.abortable` is true",
  },

  watchRooms: {
    topic: "lists",
    payload: roomListQuery(z.number()),
    answer: typed<RoomListPage & { listId: string }>(),
    about: "A page of `GET /api/rooms`. `roomList` follows when it changes. A connection may watch 8 pages",
  },
  unwatchRooms: {
    topic: "lists",
    payload: z.object({ listId: z.string() }),
    answer: done,
    about: "Stops that",
  },

  chat: {
    topic: "chat",
    payload: actionEnvelope.extend({ text: line(LONGEST_CHAT_MESSAGE) }),
    answer: done,
    about:
      "Up to 300 characters. What spectators say during a match reaches the players when it ends. `STALE_TURN` if more now hear you than in `turnNumber`, which only a seat sends",
  },

  quickMatch: {
    topic: "matchmaking",
    payload: command.extend({ game: id, as: id.optional() }),
    answer: typed<{ notBefore?: number }>(),
    about: "Searches until `matched`. Whoever keeps calling matches off waits until `notBefore`",
  },
  cancelQuickMatch: {
    topic: "matchmaking",
    payload: command,
    answer: done,
    about: "Ends the search, whichever connection began it",
  },
  rematch: {
    topic: "matchmaking",
    payload: roomCommand.extend({ game: id.optional() }),
    answer: typed<{ roomId: string }>(),
    about: "Offers or accepts a rematch, and answers its room",
  },
  challengePlayer: {
    topic: "matchmaking",
    payload: command.extend({ playerId, game: id, as: id.optional(), options: options.optional() }),
    answer: typed<{ challengeId: string; warnings?: string[] }>(),
    about: "`as` is the challenger's side",
  },
  acceptChallenge: {
    topic: "matchmaking",
    payload: challengeCommand,
    answer: typed<{ roomId: string }>(),
    about: "Join that room and send `ready`",
  },
  declineChallenge: {
    topic: "matchmaking",
    payload: challengeCommand,
    answer: done,
    about: "For the player who was challenged",
  },
  withdrawChallenge: { topic: "matchmaking", payload: challengeCommand, answer: done, about: "For the challenger" },

  createTournament: {
    topic: "tournaments",
    payload: command.extend({
      game: id,
      format: z.enum(["swiss", "roundRobin", "knockout"]),
      name: line(LONGEST_TOURNAMENT_NAME).optional(),
      rounds: z.int().min(1).max(MOST_SWISS_ROUNDS).optional(),
      startsAt: z.number().optional(),
      breakSeconds: z.number().min(0).max(LONGEST_BREAK_SECONDS).optional(),
      options: options.optional(),
    }),
    answer: typed<{ tournamentId: string; warnings?: string[] }>(),
    about:
      "`format` is `swiss`, of 1 to 30 `rounds`, `roundRobin` or `knockout`. `options` are each room's. The maker has not entered yet",
  },
  joinTournament: {
    topic: "tournaments",
    payload: tournamentCommand,
    answer: done,
    about: "Sent again, it brings your name up to date, and you back after a no-show",
  },
  leaveTournament: {
    topic: "tournaments",
    payload: tournamentCommand,
    answer: done,
    about: "A match that is not over is lost",
  },
  startTournament: { topic: "tournaments", payload: tournamentCommand, answer: done, about: "Maker only" },
  endTournament: {
    topic: "tournaments",
    payload: tournamentCommand,
    answer: done,
    about: "Maker only. Calls it off, or makes this round the last",
  },
  removeEntrant: {
    topic: "tournaments",
    payload: tournamentCommand.extend({ playerId }),
    answer: done,
    about: "Maker only. The player cannot enter again",
  },

  startDaily: {
    topic: "daily",
    payload: command.extend({ game: id }),
    answer: typed<{ roomId: string }>(),
    about: "Your one try for today, already begun. Follow it with `joinRoom`",
  },

  rename: {
    topic: "accounts",
    payload: command.extend({ name: playerName }),
    answer: typed<{ name: string }>(),
    about: "A match under way keeps the old name",
  },
  register: {
    topic: "accounts",
    payload: command.extend({ username, password: newPassword }),
    answer: typed<{ recoveryCode: string }>(),
    about: "The guest keeps their id. The recovery code cannot be looked up later",
  },
  getAccount: {
    topic: "accounts",
    payload: command,
    answer: typed<AccountInfo>(),
    about: "`username` is null for a guest. A device is `{deviceId, label, signedInAt, seenAt, isCurrent}`",
  },
  changePassword: {
    topic: "accounts",
    payload: command.extend({ password, newPassword }),
    answer: done,
    about: "Signs every other device out",
  },
  newRecoveryCode: {
    topic: "accounts",
    payload: command.extend({ password }),
    answer: typed<{ recoveryCode: string }>(),
    about: "The earlier code stops working",
  },
  newDeviceToken: {
    topic: "accounts",
    payload: command.extend({ device: playerName.optional() }),
    answer: typed<{ token: string }>(),
    about: "One more token for this player",
  },
  signOutDevice: {
    topic: "accounts",
    payload: command.extend({ deviceId: id }),
    answer: done,
    about: "Revokes that device's token",
  },
  signOutOtherDevices: {
    topic: "accounts",
    payload: command,
    answer: done,
    about: "Revokes every token but this connection's",
  },
  deleteAccount: {
    topic: "accounts",
    payload: command.extend({ password: password.optional() }),
    answer: done,
    about: "Erases the player for good. A guest needs no password",
  },

  watchMyRooms: {
    topic: "myRooms",
    payload: command,
    answer: typed<{ rooms: MyRoom[] }>(),
    about: "The rows of `GET /api/me/rooms`. `myRoom` follows on each change",
  },
  startHoliday: {
    topic: "myRooms",
    payload: command.extend({ days: z.int().min(1).max(HOLIDAY_DAYS) }),
    answer: typed<Holiday>(),
    about: "Begins a [holiday](playing.md#slow-games)",
  },
  endHoliday: {
    topic: "myRooms",
    payload: command,
    answer: typed<Holiday>(),
    about: "Whole days that are left come back",
  },
  subscribePush: {
    topic: "myRooms",
    payload: command.extend({ subscription: pushSubscription }),
    answer: done,
    about: "`subscription` is a browser's `PushSubscription.toJSON()`, made with the key from `GET /api/push`",
  },
  unsubscribePush: {
    topic: "myRooms",
    payload: command.extend({ endpoint: pushEndpoint }),
    answer: done,
    about: "Ends that subscription",
  },

  blockPlayer: {
    topic: "moderation",
    payload: command.extend({ playerId }),
    answer: done,
    about: "Up to 200 players, then `TOO_MANY_BLOCKS`",
  },
  unblockPlayer: { topic: "moderation", payload: command.extend({ playerId }), answer: done, about: "Undoes a block" },
  listBlockedPlayers: {
    topic: "moderation",
    payload: command,
    answer: typed<{ players: NamedPlayer[] }>(),
    about: "Each is `{playerId, name}`",
  },
  reportPlayer: {
    topic: "moderation",
    payload: roomCommand.partial().extend({ playerId, reason, messageId: id.optional() }),
    answer: done,
    about: "Keeps that message, or else their latest in the room, and the 9 before it. Up to 10 an hour",
  },
  dismissNote: {
    topic: "moderation",
    payload: command.extend({ noteId: id }),
    answer: done,
    about: "Takes a moderator's note off your list",
  },
} satisfies Record<string, Described & { payload: z.ZodType; answer: Typed<object> }>;

/** Every event that the server sends. */
export const SERVER_EVENTS = {
  welcome: { topic: "connection", payload: typed<Welcome>(), about: "The first event of every connection" },
  signedOut: {
    topic: "connection",
    payload: typed<{ code: string; message: string }>(),
    about: "The connection is about to close, and another would get this error",
  },
  hallChanged: {
    topic: "connection",
    payload: typed<HallInfo>(),
    about: "Also follows `welcome`, unless all is at its default",
  },
  diff: {
    topic: "rooms",
    payload: typed<Diff>(),
    about:
      "`version` is one more than the last. `patch` is a JSON Patch (RFC 6902) on `state`. Each event is `{type, message, ...}`",
  },
  snapshot: {
    topic: "rooms",
    payload: typed<Snapshot>(),
    about: "Replaces your copy when diffs cannot. After a Redis failover the version may be lower",
  },
  presence: {
    topic: "rooms",
    payload: typed<Presence>(),
    about:
      "The ids of the seated players who have the room open, and how many others do. Throttled, and outside the versions",
  },
  roomClosed: {
    topic: "rooms",
    payload: typed<{ roomId: string; reason: string }>(),
    about: "The reason is `expired`, or `closed` by a moderator",
  },
  roomList: {
    topic: "lists",
    payload: typed<RoomListPage & { listId: string }>(),
    about: "The whole page, about once a second at most",
  },
  chat: {
    topic: "chat",
    payload: typed<{ roomId: string; messages: ChatMessage[] }>(),
    about:
      "Each is `{id, playerId, name, text, at, spectator, private?}`. Joining brings the last 100, so know them by `id`",
  },
  matched: {
    topic: "matchmaking",
    payload: typed<{ roomId: string; tournamentId?: string }>(),
    about: "You have a seat. Join the room and send `ready`",
  },
  searchChanged: {
    topic: "matchmaking",
    payload: typed<{ search: SearchStatus | null }>(),
    about: "Goes to every connection of the player on each change, and to a new one unless `search` is null",
  },
  challengesChanged: {
    topic: "matchmaking",
    payload: typed<{ challenges: Challenge[] }>(),
    about: "All the player's challenges, sent and received. It goes out as `searchChanged` does",
  },
  rematchOffered: {
    topic: "matchmaking",
    payload: typed<RematchOffer>(),
    about: "Goes to those who follow the finished room",
  },
  rematchWithdrawn: {
    topic: "matchmaking",
    payload: typed<{ roomId: string }>(),
    about: "Whoever offered the rematch has gone",
  },
  renamed: {
    topic: "accounts",
    payload: typed<{ name: string; registered?: true }>(),
    about: "Goes to every connection of that player",
  },
  myRoom: {
    topic: "myRooms",
    payload: typed<{ roomId: string; version: number; room: MyRoom | null }>(),
    about: "`room` is null once it is off the list",
  },
  notesChanged: {
    topic: "moderation",
    payload: typed<{ notes: ModeratorNote[] }>(),
    about: "What moderators have done to you, each `{noteId, at, text, reason?, until?}`. Also on connecting, if any",
  },
} satisfies Record<string, Described & { payload: Typed<object> }>;

export type EventName = keyof typeof EVENTS;
/** A payload as a client writes it. */
export type RequestOf<Name extends EventName> = z.input<(typeof EVENTS)[Name]["payload"]>;
/** A payload as its handler gets it. */
export type PayloadOf<Name extends EventName> = z.output<(typeof EVENTS)[Name]["payload"]>;
/** What a success holds beside `ok`. */
export type AnswerOf<Name extends EventName> = NonNullable<(typeof EVENTS)[Name]["answer"]["type"]>;

/** The details of each event's success. An action in a match answers `{version}`. */
export type Answers = { [Name in EventName]: AnswerOf<Name> };

/** The payload of each event from the server. */
export type ServerEvents = {
  [Name in keyof typeof SERVER_EVENTS]: NonNullable<(typeof SERVER_EVENTS)[Name]["payload"]["type"]>;
};

/** Names that no game's action may have: the server's events both ways, and Socket.IO's own. */
export const RESERVED_EVENTS = new Set([
  ...Object.keys(EVENTS),
  ...Object.keys(SERVER_EVENTS),
  ...["connect", "connect_error", "disconnect", "disconnecting", "newListener", "removeListener"],
]);
