import { z } from "zod";
import { refuse } from "#shared/engine/core/outcome.js";
import { reason } from "#shared/engine/protocol/requests.js";
import type { NamedPlayer } from "#shared/engine/protocol/moderation.js";
import type { Overview, RoomFile } from "#shared/engine/protocol/admin.js";
import { defineFeature } from "#server/core/feature.js";
import { type ApiRequest, paging, audited, reasonOf } from "#server/core/routes.js";
import { ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import { peopleIn } from "#server/core/seating/seats.js";
import { isSecret } from "#server/core/admission.js";
import { Hall } from "./hall.js";
import { Notes } from "./notes.js";
import { Reports } from "./reports.js";
import { AuditLog } from "./audit-log.js";
import { Processes } from "./processes.js";
import { WordFilter } from "./word-filter.js";
import { playerRoutes } from "./player-routes.js";

const ADDRESS_CLOSED = refuse("BANNED", "This server takes no new guests from your address for now.");
const NO_TOKEN = refuse("BAD_TOKEN", "Send ADMIN_TOKEN or a moderator's token, as Authorization: Bearer <token>.");
const NOT_A_MODERATOR = refuse("FORBIDDEN", "Only the host and the moderators may do that.");

const maintenance = z.strictObject({ notice: reason.nullable().default(null), isPaused: z.boolean().default(false) });

/** What keeps a hall of strangers in order: the host's tools, and players' reports. */
export const moderation = defineFeature("moderation", (core) => {
  const { store, settings, players, rooms, scheduler, ports } = core;
  const [hall, reports, audit, processes] = [
    new Hall(core),
    new Reports(core),
    new AuditLog(core),
    new Processes(core),
  ];
  const notes = new Notes(core);
  const words = new WordFilter(settings);
  const wrongTokens = core.limits.rate("admin-tokens", "wrong admin tokens from your address", 1, 10);
  const named = (playerIds: string[]): Promise<NamedPlayer[]> => Promise.all(playerIds.map((id) => players.named(id)));

  /** Leaves a note for the host and the players of a room, unless only its replay is left. */
  async function tellRoom(request: ApiRequest, sentence: (game: string) => string): Promise<void> {
    const [room, reason] = [rooms.get(request.id), reasonOf(request)];
    const state = (await room.refresh())?.record.state;
    if (!state || room.isArchived) return;
    const text = sentence(room.game?.title ?? state.game);
    await notes.leave([...new Set([state.hostId, ...peopleIn(state)])], `room ${room.id}`, { text, reason });
  }

  return {
    events: {
      dismissNote: ({ noteId }, { playerId }) => notes.dismiss(playerId, noteId),
      reportPlayer: (complaint, { session }) => reports.file(session, complaint),
    },
    openRoutes: { "GET /hall": () => hall.info },
    routes: {
      ...playerRoutes(core, hall),
      async "GET /admin/overview"({ askerId }): Promise<Overview> {
        const [survey, usage, count, paused] = await Promise.all([
          processes.survey(),
          store.usage(),
          store.rooms.count(),
          scheduler.pauses.counts(),
        ]);
        return {
          role: askerId === null ? "host" : "moderator",
          hall: hall.info,
          store: { description: store.description, ...usage, rooms: count },
          paused,
          ...survey,
          moderators: await named(await hall.moderators()),
        };
      },
      "GET /admin/audit"({ query }) {
        const { cursor = 0, limit } = query(paging);
        return audit.page(cursor, limit);
      },
      async "GET /admin/reports"({ query }) {
        const { cursor = 0, limit } = query(paging);
        const { items, next } = await reports.open.page(cursor, limit);
        return { reports: items, next };
      },
      "DELETE /admin/reports/:id": audited(ports, "close report", ({ id }) => reports.close(id)),
      "PUT /admin/maintenance": audited(ports, "maintenance", async ({ body }) => {
        const { notice, isPaused } = body(maintenance);
        await hall.announce(notice, isPaused);
        return {
          ok: true,
          audit: { detail: `New matches ${isPaused ? "stopped" : "allowed"}. ${notice ?? "No notice."}` },
        };
      }),
      /** A private room is on no list, and is found through a player in it or a report. */
      async "GET /admin/rooms/:id"({ id: roomId, askerId }) {
        const state = (await rooms.current(roomId))?.record.state;
        if (!state) return ROOM_NOT_FOUND;
        const { game, phase, paused = null, hostId } = state;
        const [host, seated, chat] = await Promise.all([
          players.named(hostId),
          named(peopleIn(state)),
          // Who speaks in private can show who holds a role, and a moderator may be playing.
          ports.chatIn(roomId, phase === "playing" ? (askerId ?? undefined) : undefined),
        ]);
        return { roomId, game, phase, paused, host, players: seated, chat } satisfies RoomFile;
      },
      "POST /admin/rooms/:id/close": audited(ports, "close room", async (request) => {
        // They are told first, as afterwards nothing says who they were.
        await tellRoom(request, (game) => `A moderator closed your room of ${game}.`);
        return scheduler.close(request.id);
      }),
      "POST /admin/rooms/:id/resume": audited(ports, "resume match", ({ id }) =>
        scheduler.pauses.resume(rooms.get(id)),
      ),
      "POST /admin/rooms/:id/end": audited(ports, "end match", async (request) => {
        const room = rooms.get(request.id);
        const state = (await room.refresh())?.record.state;
        if (state?.paused && state.phase === "playing")
          await tellRoom(request, (game) => `A moderator ended your paused match of ${game}, with no winner.`);
        return scheduler.pauses.end(room);
      }),
    },
    feeds: {
      hall: { refresh: (_playerId, sessions) => hall.tell(sessions) },
      notes: { refresh: (playerId, sessions) => notes.tell(playerId, sessions) },
    },
    on: {
      async erased(playerId) {
        await reports.eraseName(playerId);
        if (await hall.isModerator(playerId)) await hall.setModerator(playerId, false);
      },
    },
    downloads: { moderator: (playerId) => hall.isModerator(playerId), reports: (playerId) => reports.madeBy(playerId) },
    offers: {
      refuseNewMatch: () => hall.refuseNewMatch(),
      refuseGuest: async ({ address }) => ((await hall.isClosedTo(address)) ? ADDRESS_CLOSED : null),
      censor: (text) => words.clean(text),
      isModerator: (playerId) => hall.isModerator(playerId),
      leaveNote: (...note) => notes.leave(...note),
      audit: (entry, act) => audit.record(entry, act),
      async authorise(token, address) {
        if (token === undefined) return NO_TOKEN;
        // Only a wrong token is counted. Past the limit the right one is refused too, or guessing could go on.
        if (isSecret(token, settings.adminToken))
          return (await wrongTokens.peek(address)) ?? { ok: true, moderatorId: null };
        const moderatorId = (await players.recognise(token))?.playerId;
        if (moderatorId === undefined) return (await wrongTokens.spend(address)) ?? NO_TOKEN;
        if (!(await hall.isModerator(moderatorId))) return NOT_A_MODERATOR;
        return (await players.refuseIf("ban", moderatorId)) ?? { ok: true, moderatorId };
      },
    },
    start: () => hall.refresh(),
  };
});
