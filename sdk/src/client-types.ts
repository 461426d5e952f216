import type { ServerEvents } from "#shared/engine/protocol/events.js";
import type { ErrorBody, Welcome } from "#shared/engine/protocol/messages.js";
import type { Login } from "./account.js";

/** Who a client connects as. */
export interface ClientOptions {
  /** The name of a new guest. A player who comes back by `token` keeps the name that they have. */
  name?: string;
  /** The `token` of an earlier connection, to be the same player again. */
  token?: string;
  /** A username and a password. They are sent only until there is a token. */
  login?: Login;
  /**
   * For a host with `authenticate`: what it is given on every connect. A function is asked again each time.
   *
   * @example
   * connect(url, { auth: async () => ({ token: await session.freshToken() }) });
   */
  auth?: object | (() => object | Promise<object>);
}

/** `connecting` is before the first welcome. Only `closed` is final. */
export type ClientStatus = "connecting" | "online" | "reconnecting" | "closed";

/** What a client tells its listeners. */
export interface ClientEvents {
  /** After every connect and reconnect. */
  welcome: Welcome;
  status: ClientStatus;
  /** An attempt to connect failed. Unless `status` is then `closed`, as after `BAD_TOKEN`, the client tries again. */
  connectError: ErrorBody;
  /** The server cannot take a command just now, as when its store is full. The client keeps it, and sends it again. */
  resending: { event: string; roomId?: string; error: ErrorBody };
  /** Quick match or a tournament holds a seat in this room. After a reconnect it may come again. */
  matched: ServerEvents["matched"];
  searchChanged: ServerEvents["searchChanged"];
  challengesChanged: ServerEvents["challengesChanged"];
  /** The player has taken another name, here or on another connection. */
  renamed: ServerEvents["renamed"];
  /** The host has announced something, or stopped new matches. Also after a welcome, unless all is as usual. */
  hallChanged: ServerEvents["hallChanged"];
  /** What moderators have done that touches this player. Also after a welcome, unless there is nothing. */
  notesChanged: ServerEvents["notesChanged"];
  /** After `watchMyRooms`, and until the connection is lost: one of the player's rooms has changed. */
  myRoom: ServerEvents["myRoom"];
}
