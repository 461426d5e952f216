import type { Feature } from "#server/core/feature.js";
import { accounts } from "./accounts/index.js";
import { blocks } from "./blocks/index.js";
import { challenges } from "./challenges/index.js";
import { chat } from "./chat/index.js";
import { daily } from "./daily/index.js";
import { hints } from "./hints/index.js";
import { holidays } from "./holidays/index.js";
import { loadouts } from "./loadouts/index.js";
import { matchExports } from "./match-exports/index.js";
import { moderation } from "./moderation/index.js";
import { myRooms } from "./my-rooms/index.js";
import { profiles } from "./profiles/index.js";
import { push } from "./push/index.js";
import { quickMatch } from "./quick-match/index.js";
import { rematch } from "./rematch/index.js";
import { roomCodes } from "./room-codes/index.js";
import { roomLists } from "./room-lists/index.js";
import { tournaments } from "./tournaments/index.js";

/** The server builds and runs without any of these. */
export const FEATURES: readonly Feature[] = [
  accounts,
  blocks,
  challenges,
  chat,
  daily,
  hints,
  holidays,
  loadouts,
  matchExports,
  moderation,
  myRooms,
  profiles,
  push,
  quickMatch,
  rematch,
  roomCodes,
  roomLists,
  tournaments,
];
