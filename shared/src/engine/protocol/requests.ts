import { z } from "zod";
import { plainLine } from "#shared/engine/core/text.js";
import { plainName } from "#shared/engine/core/names.js";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "./accounts.js";
import { LONGEST_NAME } from "./limits.js";
import { LONGEST_REASON } from "./moderation.js";
import type { RoomListQuery } from "./room-lists.js";

export function line(longest: number, cleaned = plainLine): z.ZodType<string, string> {
  const length = z.string().min(1, "must not be empty").max(longest, `must be at most ${longest} characters long`);
  return z.string().transform(cleaned).pipe(length);
}

export const id = z.string().min(1).max(64);
/** A host's own ids may have 128 characters, of two UTF-16 units each. */
export const playerId = z.string().min(1).max(256);
export const roomId = z.string().regex(/^[A-Za-z0-9][\w-]{0,63}$/, "is not a room id");
export const isRoomId = (text: string): boolean => roomId.safeParse(text).success;
export const options = z.record(z.string(), z.unknown());
export const command = z.object({ commandId: id.optional() });
export const roomCommand = command.extend({ roomId });

export const playerName = line(LONGEST_NAME, plainName);
/** Brackets are for the notes that the server adds to a name, as in "Ada (guest)". */
export const username = playerName
  .refine((name) => /[\p{L}\p{N}]/u.test(name), "must have a letter or a digit in it")
  .refine((name) => !/[\p{Ps}\p{Pe}]/u.test(name), "must have no brackets in it");
export const password = z.string().max(LONGEST_PASSWORD, `must be at most ${LONGEST_PASSWORD} characters long`);
export const newPassword = password.min(SHORTEST_PASSWORD, `must be at least ${SHORTEST_PASSWORD} characters long`);
export const reason = line(LONGEST_REASON);

/** A request for a page of rooms. `number` reads its limit, which in a URL is text. The server checks that it has the game. */
export function roomListQuery(number: z.ZodType<number>): z.ZodType<RoomListQuery> {
  const isCursor = (text: string): boolean => /^\d{1,16}$/.test(text) && Number.isSafeInteger(Number(text));
  return z.object({
    game: id.optional(),
    phase: z.enum(["lobby", "playing", "finished"]).optional(),
    limit: number.pipe(z.number().int().min(1).max(100)).optional(),
    varied: z.union([z.boolean(), z.stringbool()], "must be true or false").optional(),
    cursor: z.string().refine(isCursor, "must be the `next` of an earlier page").optional(),
  });
}

const unpadded = z.string().overwrite((text) => text.slice(0, 100).replace(/=+$/, ""));
export const pushEndpoint = z.string().max(1024);
/** The server checks that the endpoint is at a push service, and that `p256dh` is a public key. */
export const pushSubscription = z.object({
  endpoint: pushEndpoint,
  keys: z.object({ p256dh: unpadded, auth: unpadded.regex(/^[\w-]{22}$/, "must be 16 bytes in base64url") }),
});

/** What every action in a match carries. The rest of its payload is checked by the room's game. */
export const actionEnvelope = roomCommand.extend({ turnNumber: z.int().min(0).optional() });
