import { z } from "zod";
import { plainLine } from "#shared/engine/core/text.js";
import { LONGEST_CHAT_MESSAGE, LONGEST_NAME } from "./limits.js";
import { BOT_LEVELS } from "./state.js";

export function line(longest: number): z.ZodType<string, string> {
  const length = z.string().min(1, "must not be empty").max(longest, `must be at most ${longest} characters long`);
  return z.string().transform(plainLine).pipe(length);
}

export const id = z.string().min(1).max(64);
/** A host's own ids may have 128 characters, of two UTF-16 units each. */
export const playerId = z.string().min(1).max(256);
const roomId = z.string().regex(/^[A-Za-z0-9][\w-]{0,63}$/, "is not a room id");
export const options = z.record(z.string(), z.unknown());
export const command = z.object({ commandId: id.optional() });
export const roomCommand = command.extend({ roomId });

export const playerName = line(LONGEST_NAME);

/** What every action in a match carries. The rest of its payload is checked by the room's game. */
export const actionEnvelope = roomCommand.extend({ turnNumber: z.int().min(0).optional() });

/** The payload of each event that is not an action in a match. Unknown fields are dropped. */
export const REQUESTS = {
  createRoom: command.extend({ game: id, options: options.optional() }),
  joinRoom: roomCommand.extend({ as: id }),
  leaveRoom: z.object({ roomId }),
  leaveSeat: roomCommand,
  switchSeat: roomCommand.extend({ as: id }),
  addBot: roomCommand.extend({ as: id, level: z.enum(BOT_LEVELS) }),
  removePlayer: roomCommand.extend({ seatId: id }),
  setOptions: roomCommand.extend({ options }),
  /** A loadout comes as `loadout`, or under the name that its game has for one. */
  ready: roomCommand.loose(),
  unready: roomCommand,
  resign: actionEnvelope,
  legalActions: z.object({ roomId }),
  rematch: roomCommand.extend({ game: id.optional() }),
  chat: roomCommand.extend({ text: line(LONGEST_CHAT_MESSAGE) }),
  quickMatch: command.extend({ game: id, as: id.optional() }),
  cancelQuickMatch: command,
  rename: command.extend({ name: playerName }),
};
