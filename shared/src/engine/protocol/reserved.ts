import { ACCOUNT_REQUESTS } from "./account-requests.js";
import { DAILY_REQUESTS } from "./daily-requests.js";
import { MATCHMAKING_REQUESTS } from "./matchmaking-requests.js";
import { MODERATION_REQUESTS } from "./moderation-requests.js";
import { REQUESTS } from "./requests.js";
import { TOURNAMENT_REQUESTS } from "./tournament-requests.js";

/** Names that no game's action may have: the server's events both ways, and Socket.IO's own. */
export const RESERVED_EVENTS = new Set([
  ...Object.keys(REQUESTS),
  ...Object.keys(ACCOUNT_REQUESTS),
  ...Object.keys(DAILY_REQUESTS),
  ...Object.keys(MATCHMAKING_REQUESTS),
  ...Object.keys(MODERATION_REQUESTS),
  ...Object.keys(TOURNAMENT_REQUESTS),
  ...["hallChanged", "searchChanged", "challengesChanged", "rematchWithdrawn"],
  ...["welcome", "diff", "snapshot", "presence", "roomClosed", "matched", "rematchOffered"],
  ...["renamed", "signedOut", "myRoom", "watchMyRooms", "subscribePush", "unsubscribePush"],
  ...["watchRooms", "unwatchRooms", "roomList"],
  ...["connect", "connect_error", "disconnect", "disconnecting", "newListener", "removeListener"],
]);
