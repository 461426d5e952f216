import { refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { takesPlayers } from "#shared/engine/room/open-seats.js";
import { isRoomId } from "#shared/engine/protocol/requests.js";
import { sha256 } from "#server/platform/ids.js";
import { defineFeature } from "#server/core/feature.js";
import { Documents } from "#server/platform/store/documents.js";
import { LONGEST_MATCH_MS } from "#server/platform/clock.js";
import { TaskQueues } from "#server/platform/task-queue.js";

/** With no vowels, a code spells no word. */
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const LENGTH = 6;
/** A room has the first of its codes that no other room has. */
const CODES_TRIED = 4;
const WRONG_GUESSES = { perMinute: 10, burst: 20 };

const NO_SUCH_CODE = refuse("ROOM_NOT_FOUND", "No room that takes players has that code. Check its letters.");

function codesOf(roomId: string): string[] {
  return Array.from({ length: CODES_TRIED }, (_, at) => {
    const words = sha256(`code ${at} ${roomId}`).match(/.{8}/g)?.slice(0, LENGTH) ?? [];
    return words.map((word) => LETTERS[Number.parseInt(word, 16) % LETTERS.length]).join("");
  });
}

/** A few letters to read out, which lead to a room for as long as it takes players. */
export const roomCodes = defineFeature("roomCodes", ({ store, rooms, limits }) => {
  const roomIds = new Documents<string>(store.records, "code", () => LONGEST_MATCH_MS);
  const guesses = limits.rate(
    "room-codes",
    "wrong codes from your address",
    WRONG_GUESSES.perMinute,
    WRONG_GUESSES.burst,
  );
  const queues = new TaskQueues();

  async function isOpen(roomId: string | null): Promise<boolean> {
    const room = roomId === null ? null : await rooms.current(roomId);
    return room !== null && takesPlayers(room.record.state);
  }

  async function codeFor(roomId: string): Promise<string | null> {
    for (const code of codesOf(roomId)) if ((await roomIds.setOnce(code, roomId)) === roomId) return code;
    return null;
  }

  async function find(typed: string, address: string): Promise<{ roomId: string } | Refusal> {
    const tooFast = await guesses.peek(address);
    if (tooFast) return tooFast;
    const code = typed.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase();
    const roomId = /^[A-Z]{6}$/.test(code) ? await roomIds.get(code) : null;
    if (await isOpen(roomId)) return { roomId: roomId as string };
    await guesses.spend(address);
    return NO_SUCH_CODE;
  }

  return {
    routes: {
      // One at a time, or a burst of guesses would pass the limit together.
      "GET /codes/:id": ({ id, address }) => queues.run(address, () => find(id, address)),
      // No code is no error: a lobby may start while its page asks.
      async "GET /rooms/:id/code"({ id }) {
        return { code: isRoomId(id) && (await isOpen(id)) ? await codeFor(id) : null };
      },
    },
    on: {
      async roomRemoved(roomId) {
        await Promise.all(
          codesOf(roomId).map((code) => roomIds.update(code, (owner) => (owner === roomId ? null : owner))),
        );
      },
    },
    offers: { codeFor },
  };
});
