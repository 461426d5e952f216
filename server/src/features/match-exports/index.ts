import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import { type MatchExport, EXPORT_FORMAT, type ExportedStep } from "#shared/engine/room/exported.js";
import type { RoomState, Diff } from "#shared/engine/protocol/state.js";
import type { RoomCommand, RoomSecret } from "#shared/engine/room/record.js";
import { everyoneIn } from "#shared/engine/room/seats.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { EXPORT_DAYS } from "#server/core/rooms/replays.js";
import { defineFeature } from "#server/core/feature.js";
import { ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import type { PrivateLine } from "#server/core/rooms/stored-room.js";
import { hiding } from "#server/core/seating/erased-in-rooms.js";
import { audited, HOST_ONLY } from "#server/core/routes.js";

const TOO_LATE = refuse(
  "NOT_FOUND",
  `That match's secrets have gone. They are kept for ${EXPORT_DAYS} days after its end, if there is space.`,
);

/** One match with its secrets and every command, so that its game's author can reproduce it. */
export const matchExports = defineFeature("matchExports", ({ rooms, replays, players, ports }) => {
  async function exportOf(roomId: string): Promise<Outcome<MatchExport>> {
    const stored = await rooms.current(roomId);
    if (!stored) return ROOM_NOT_FOUND;
    const kept = await replays.withSecrets(roomId);
    if (!kept) return TOO_LATE;
    const [opening, ...later] = kept.lines.map(
      ([shown, secret]) => [JSON.parse(shown), ...JSON.parse(secret)] as [unknown, ...PrivateLine],
    );
    const [first, at, secretPatch] = opening as [RoomState, ...PrivateLine];
    const heading = { exportFormat: EXPORT_FORMAT, roomId, game: first.game };
    const people = everyoneIn(stored.record);
    // An earlier release kept neither commands nor the first secret.
    let match: MatchExport = { ...heading, version: stored.version, at: stored.at, record: stored.record, steps: [] };

    if (secretPatch.length > 0) {
      let state = first;
      const steps = later.map(([diff, at, secretPatch, seatEvents, line]): ExportedStep => {
        const { version, patch, events } = diff as Diff;
        const [short, outages] = line as Exclude<typeof line, 0>;
        const command: RoomCommand = Array.isArray(short)
          ? {
              type: "act",
              playerId: state.seats[short[0]]?.playerId as string,
              action: { event: short[1], payload: short[2] },
            }
          : short;
        if ("player" in command) people.push(command.player);
        state = applyPatch(state, patch);
        return { version, at, command, outages, patch, secretPatch, events: seatEvents || events };
      });
      const record = { state: first, secret: applyPatch(null as unknown as RoomSecret, secretPatch) };
      people.push(...everyoneIn(record));
      match = { ...heading, version: kept.first, at, record, steps };
    }
    return { ok: true, ...(await hiding(people, players.erased))(match) };
  }

  return {
    routes: {
      "GET /admin/rooms/:id/export": audited(ports, "export match", async ({ id, askerId }) =>
        askerId === null ? exportOf(id) : HOST_ONLY,
      ),
    },
  };
});
