import { z } from "zod";
// What every server has, declared as a feature is.
import { isDeepStrictEqual } from "node:util";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { seatOf, PROTOCOL_VERSION } from "#shared/engine/protocol/state.js";
import { isSlow } from "#shared/engine/room/options.js";
import type { Outcome } from "#shared/engine/core/outcome.js";
import { markOf } from "#shared/engine/protocol/accounts.js";
import type { ServerInfo } from "#shared/engine/protocol/messages.js";
import { mayAct } from "#shared/engine/room/seat-view.js";
import { isRoomId } from "#shared/engine/protocol/requests.js";
import { ifAvailable } from "#server/platform/store/trouble.js";
import { defineFeature } from "./feature.js";
import { Maintenance } from "./seating/maintenance.js";
import type { Call } from "./players/session.js";
import { type Committed, type CachedRoom, ROOM_NOT_FOUND } from "./rooms/cached-room.js";
import { type ApiRequest, Refused, orRefuse, paging, TextReply } from "./routes.js";
import { refuseIfHidden, joinRoom, leaveRoom, takeSeat } from "./seating/joining.js";
import { openLobby, withOptionWarnings } from "./seating/room-maker.js";
import { snapshotFor } from "./rooms/seat-notices.js";
import { hidingInRoom, replayPage } from "./seating/erased-in-rooms.js";
import { inForce, isSignedIn, refuseIfSanctioned, SIGNED_OUT, shownAs, type Player } from "./players/players.js";
import { PLAYER_FEED } from "./players/online.js";
import { Notice } from "./rooms/viewer.js";
import { describeGame } from "./games/describe.js";
import { presence } from "./presence.js";
import { builtInFirst } from "./games/load.js";

const PUT_OUT_AGAIN_MS = 5000;
const TRIM_REPLAYS_EVERY_MS = 600_000;

/** Sitting down to a match, and all that is done in its room but the game's own actions. */
const lobbies = defineFeature("rooms", (core) => {
  const { rooms, maker, readiness, players, replays, seats, now } = core;
  const maintenance = new Maintenance(core);
  const commit = (roomId: string, { key }: Call, command: RoomCommand): Promise<Committed> =>
    rooms.get(roomId).commit(command, key);

  /** The host's `mayCreateRoom` is asked about the room that it would become, or its rules could be dodged in two steps. */
  async function setOptions(roomId: string, options: Record<string, unknown>, call: Call): Promise<Committed> {
    const command = { type: "setOptions", playerId: call.playerId, options } as const;
    const before = core.settings.mayCreateRoom && (await rooms.current(roomId));
    if (!before) return commit(roomId, call, command);
    const { state, secret } = before.record;
    const wanted = Object.entries({ ...secret.givenOptions, ...options }).filter(([, value]) => value !== null);
    const isTheirs = state.phase === "lobby" && state.hostId === call.playerId;
    const refusal = isTheirs ? await maker.refuseByHost(call.playerId, state.game, Object.fromEntries(wanted)) : null;
    // Even then it goes to the room, which may have answered this very command before.
    const outcome = await rooms
      .get(roomId)
      .commit(
        command,
        call.key,
        ({ record }) =>
          !refusal &&
          record.state.hostId === state.hostId &&
          isDeepStrictEqual(record.secret.givenOptions, secret.givenOptions),
      );
    if (outcome.ok || outcome.code !== "STALE_TURN") return outcome;
    return refusal ?? setOptions(roomId, options, call);
  }

  /** The room of a route's `:id`, unless the asker may not see it. */
  async function roomAt({ id, player }: ApiRequest): Promise<CachedRoom> {
    if (!isRoomId(id)) throw new Refused(ROOM_NOT_FOUND);
    orRefuse((await refuseIfHidden(rooms.get(id), now(), player)) ?? { ok: true });
    return rooms.get(id);
  }

  return {
    events: {
      async createRoom({ game, options = {} }, { playerId, key }) {
        const made = await maker.make({
          key,
          game,
          asker: { playerId, options },
          payers: [playerId],
          build: (rules) => openLobby(rules, playerId, options),
        });
        const code = made.ok ? await core.ports.codeFor(made.roomId) : null;
        return withOptionWarnings(code === null ? made : { ...made, code }, rooms, game, options);
      },
      joinRoom: ({ roomId, as }, call) => joinRoom(core, call, roomId, as),
      leaveRoom: ({ roomId }, call) => leaveRoom(core, call, roomId),
      switchSeat: ({ roomId, as }, call) => takeSeat(core, call, roomId, "switchSeat", as) as Promise<Seated>,
      async leaveSeat({ roomId }, call) {
        await maintenance.beforeSeatsChange(roomId, call.playerId);
        return commit(roomId, call, { type: "leaveSeat", playerId: call.playerId });
      },
      async removePlayer({ roomId, seatId }, call) {
        await maintenance.beforeSeatsChange(roomId, call.playerId);
        return commit(roomId, call, { type: "removePlayer", playerId: call.playerId, seatId });
      },
      readmitPlayer: ({ roomId, playerId: removedId }, call) =>
        commit(roomId, call, { type: "readmit", playerId: call.playerId, removedId }),
      addBot: async ({ roomId, as, level }, call) =>
        (await maintenance.refuseBot(roomId, call.key)) ??
        (commit(roomId, call, { type: "addBot", playerId: call.playerId, side: as, level }) as Promise<Seated>),
      async setOptions({ roomId, options }, call) {
        const outcome = await setOptions(roomId, options, call);
        const record = rooms.get(roomId).stored?.record;
        return withOptionWarnings(outcome, rooms, record?.state.game ?? "", {
          ...record?.secret.givenOptions,
          ...options,
        });
      },
      async ready(payload, call) {
        const [{ roomId }, { playerId }] = [payload, call];
        const refusal = await maintenance.refuseReady(roomId, playerId);
        if (refusal) return refusal;
        const state = (await rooms.get(roomId).loaded())?.record.state;
        if (state?.lobby && seatOf(state, playerId) !== null) await readiness.lobbies.note(playerId, roomId);
        const loadout = payload.loadout ?? payload[rooms.get(roomId).game?.loadout?.name ?? "loadout"];
        return commit(roomId, call, { type: "ready", playerId, loadout });
      },
      unready: ({ roomId }, call) => commit(roomId, call, { type: "unready", playerId: call.playerId }),
      abortMatch: ({ roomId }, call) => commit(roomId, call, { type: "abort", playerId: call.playerId }),
      resign: ({ roomId, turnNumber }, call) =>
        commit(roomId, call, { type: "resign", playerId: call.playerId, turnNumber }),
      async legalActions({ roomId }, { playerId }) {
        const room = rooms.get(roomId);
        const stored = await room.refresh();
        if (!stored) return ROOM_NOT_FOUND;
        const { state } = stored.record;
        const seatId = seatOf(state, playerId) ?? "";
        const moves = mayAct(stored.record, seatId)
          ? await room.ask("legalActions", seatId, (table) => table.legalActions(seatId))
          : [];
        const turnNumber = state.turn?.number;
        const actions = moves.map(({ event, payload }) => ({ event, payload: { roomId, ...payload, turnNumber } }));
        return { ok: true, version: stored.version, actions };
      },
    },
    routes: {
      async "GET /rooms/:id"(request) {
        const room = await roomAt(request);
        if (!(await room.refresh())) return ROOM_NOT_FOUND;
        const snapshot = snapshotFor(room, null);
        return (await hidingInRoom(room, players.erased))(snapshot);
      },
      async "GET /me/saved/:id"({ id, askerId }) {
        const { saved } = orRefuse(await core.savedData.read(askerId as string, id));
        return { saved };
      },
      async "GET /rooms/:id/replay"(request) {
        const room = await roomAt(request);
        if (await core.closedRooms.get(room.id)) return ROOM_NOT_FOUND;
        const page = await replayPage(
          room,
          Math.min(request.query(paging).cursor ?? 0, 2 ** 31),
          replays,
          players.erased,
        );
        return page === null ? ROOM_NOT_FOUND : new TextReply(page);
      },
    },
    jobs: { trimReplays: () => replays.trim().then(() => now() + TRIM_REPLAYS_EVERY_MS) },
    on: {
      /** Nobody is left waiting for someone who is banned. A slow match can outlast a ban that ends. */
      async banChanged(playerId) {
        const ban = inForce((await players.get(playerId))?.sanctions?.ban, now());
        const outcomes = (ban ? await seats.roomsOf(playerId) : []).map(async ([roomId, { record }]) => {
          const { phase, options, hostId, lobby } = record.state;
          // A match that has begun meanwhile is other people's too.
          if (hostId === playerId && !lobby)
            await core.scheduler.close(roomId, (state) => state.phase === "lobby" && state.hostId === playerId);
          return (phase === "playing" && isSlow(options) && ban?.until !== null) || rooms.get(roomId).putOut(playerId);
        });
        return (await Promise.all(outcomes)).includes(false) ? now() + PUT_OUT_AGAIN_MS : null;
      },
      async erased(playerId) {
        const roomIds = [...(await seats.index.ids(playerId)), ...(await seats.removals.ids(playerId))];
        const outcomes = roomIds.map(async (roomId) => {
          await rooms.get(roomId).commit({ type: "eraseName", playerId }, null);
          return rooms.get(roomId).putOut(playerId);
        });
        if ((await Promise.all(outcomes)).includes(false)) return now() + PUT_OUT_AGAIN_MS;
        await readiness.lobbies.forget(playerId, null);
        const [seated, removed] = await Promise.all([seats.index.clear(playerId), seats.removals.clear(playerId)]);
        return seated ?? removed;
      },
    },
    downloads: { removedFrom: (playerId) => seats.removals.ids(playerId) },
    start: () => ifAvailable(core.jobs.wake("trimReplays", "all"), undefined),
  };
});

type Seated = Outcome<{ seatId: string; version: number }>;

/** A player's name, and the end of their connections once they may no longer be here. */
const identities = defineFeature("players", (core) => {
  const { players, online, admission, rooms, seats, now } = core;
  const tell = async (playerId: string): Promise<void> => {
    players.erased.forgetAnswer(playerId);
    // The bus would reach these too, but perhaps not before their next command.
    await Promise.all([online.refresh(PLAYER_FEED, playerId), online.tell(PLAYER_FEED, [playerId])]);
  };
  players.adopt(core.budgets.addresses);
  return {
    events: {
      rename: async ({ name }, { playerId, key }) =>
        (await admission.refuseName(playerId, name)) ?? admission.rename(playerId, name, key),
    },
    feeds: {
      [PLAYER_FEED]: {
        heard: (playerId) => players.erased.forgetAnswer(playerId),
        async refresh(playerId, sessions) {
          const player = await players.get(playerId);
          for (const session of sessions) {
            const refusal = isSignedIn(player, session.deviceId)
              ? refuseIfSanctioned(player, "ban", now())
              : SIGNED_OUT;
            if (refusal && !session.isKeptOpen) {
              session.notify(Notice.of("signedOut", { code: refusal.code, message: refusal.message }), true);
              session.close();
            } else if (player) {
              const [{ playerId: _, ...was }, is] = [session.player, shownAs(playerId, player)];
              session.player = is;
              session.update("renamed", { name: is.name, ...markOf(is) }, was);
            }
          }
        },
      },
    },
    on: {
      banChanged: tell,
      erased: tell,
      async playerChanged(playerId) {
        await tell(playerId);
        const player = await players.get(playerId);
        for (const [roomId, { record }] of player ? await seats.roomsOf(playerId) : []) {
          const room = rooms.get(roomId);
          if (record.state.phase === "lobby" && room.canPlay)
            await room.commit({ type: "rename", player: shownAs(playerId, player as Player) }, null);
        }
      },
    },
  };
});

/** What this server is, and its games. */
const about = defineFeature("about", ({ games, settings }) => {
  const described = { games: games.map(describeGame) };
  return {
    openRoutes: {
      "GET /games": () => described,
      "GET /catalogue"({ query }) {
        const { game: id } = query(z.object({ game: z.enum(games.map((game) => game.id)).optional() }));
        const meant = builtInFirst(games).filter((game) => game.id === (id ?? game.id));
        return Object.assign({}, ...meant.map(({ catalogue }) => catalogue).reverse());
      },
      "GET /server": ({ lanUrl }): ServerInfo => ({
        protocol: PROTOCOL_VERSION,
        publicUrl: settings.publicUrl ?? null,
        lanUrl: lanUrl(),
      }),
    },
  };
});

export const BUILT_IN = [lobbies, presence, identities, about];
