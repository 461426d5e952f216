import { compile } from "zod";
import { check } from "#shared/core/check.js";
import type { Outcome } from "#shared/core/outcome.js";
import { lookUp } from "#shared/core/text.js";
import type { Answers } from "#shared/protocol/messages.js";
import { REQUESTS, type Request, type RequestName, actionEnvelope } from "#shared/protocol/requests.js";
import { seatOf } from "#shared/protocol/state.js";
import type { RoomCommand } from "#shared/room/record.js";
import { ROOM_NOT_FOUND } from "../rooms/cached-room.js";
import type { Services } from "../services.js";
import type { Call } from "./call.js";
import { joinRoom, leaveRoom } from "./joining.js";
import type { Limits } from "./limits.js";

type Result<Details = object> = Outcome<Details> | Promise<Outcome<Details>>;
export type Handler = (call: Call, payload: unknown) => Result;

type RequestHandlers = {
  [Name in RequestName]: (call: Call, request: Request<Name>, playerId: string) => Result<Answers[Name]>;
};

function requestHandlers(services: Services, limits: Limits): RequestHandlers {
  const { rooms, hosting, chat, rematches, quickMatch, players, savedArmies } = services;
  const commit = <Details>({ key }: Call, roomId: string, command: RoomCommand): Promise<Outcome<Details>> =>
    rooms.get(roomId).commit(command, key) as Promise<Outcome<Details>>;

  return {
    createRoom: (call, { game, options = {} }, playerId) =>
      limits.spend("rooms", call.connection.address) ?? hosting.create(playerId, game, options, call.key),
    joinRoom: (call, { roomId, as }) => joinRoom(call, roomId, as, services),
    leaveRoom: (call, { roomId }) => leaveRoom(call, roomId, services),
    leaveSeat: (call, { roomId }, playerId) => commit(call, roomId, { type: "leaveSeat", playerId }),
    switchSeat: (call, { roomId, as }) =>
      commit(call, roomId, { type: "switchSeat", player: call.connection.player, side: as }),
    addBot: (call, { roomId, as, level }, playerId) =>
      commit(call, roomId, { type: "addBot", playerId, side: as, level }),
    removePlayer: (call, { roomId, seatId }, playerId) =>
      commit(call, roomId, { type: "removePlayer", playerId, seatId }),
    setOptions: (call, { roomId, options }, playerId) =>
      commit(call, roomId, { type: "setOptions", playerId, options }),
    ready: (call, { roomId, army }, playerId) => commit(call, roomId, { type: "ready", playerId, loadout: army }),
    unready: (call, { roomId }, playerId) => commit(call, roomId, { type: "unready", playerId }),
    resign: (call, { roomId, turnNumber }, playerId) => commit(call, roomId, { type: "resign", playerId, turnNumber }),

    legalActions: async (_call, { roomId }, playerId) => {
      const answer = await rooms.get(roomId).inspect((table, version) => {
        const turnNumber = table.state.turn?.number;
        const moves = table.legalActions(seatOf(table.state, playerId) ?? "");
        const actions = moves.map(({ event, payload }) => ({ event, payload: { roomId, ...payload, turnNumber } }));
        return { ok: true, version, actions } as const;
      });
      return answer ?? ROOM_NOT_FOUND;
    },

    rematch: ({ connection, key }, { roomId, game }) =>
      limits.spend("rooms", connection.address) ?? rematches.ask(roomId, connection.player, game, key),
    chat: ({ connection, key }, { roomId, text }, playerId) =>
      limits.spend("chat", playerId) ?? chat.say(roomId, connection.player, text, key),
    quickMatch: ({ connection, key }, { game, as }) =>
      limits.spend("rooms", connection.address) ?? quickMatch.enter(connection, game, as, key),
    cancelQuickMatch: ({ connection, key }) => quickMatch.cancel(connection, key),

    rename: async ({ connection, key }, { name }, playerId) => {
      connection.name = await players.rename(playerId, name, key);
      for (const [roomId, audience] of connection.audiences) {
        if (audience.room.stored?.record.state.phase !== "lobby") continue;
        await rooms.get(roomId).commit({ type: "rename", player: connection.player }, null);
      }
      return { ok: true, name };
    },

    listArmies: (_call, _request, playerId) => savedArmies.list(playerId),
    saveArmy: ({ key }, { army }, playerId) => savedArmies.save(playerId, army, key),
    deleteArmy: ({ key }, { name }, playerId) => savedArmies.remove(playerId, name, key),
  };
}

/** An action's own fields are checked by its room's game. With no such room, any game that has the action will do. */
function actionHandler(event: string, { rooms, games }: Services): Handler {
  const schemas = games.flatMap(({ actions }) => lookUp(actions, event) ?? []);
  const envelopeSchema = compile(actionEnvelope);
  return (call, payload) => {
    const envelope = check(envelopeSchema, payload);
    if (!envelope.ok) return envelope;
    const { roomId, commandId, turnNumber } = envelope.value;
    call.useCommandId(commandId);
    const action = { event, payload: payload as Record<string, unknown> };
    const room = rooms.get(roomId);
    const committing = room.commit({ type: "act", playerId: call.connection.playerId, action, turnNumber }, call.key);
    if (room.stored !== null) return committing;
    return committing.then((outcome) => {
      if (outcome !== ROOM_NOT_FOUND) return outcome;
      const verdicts = schemas.map((schema) => check(schema, payload));
      return verdicts.some(({ ok }) => ok) ? outcome : (verdicts[0] ?? outcome);
    });
  };
}

/** Every event that a client may send, each behind its schema. */
export function eventHandlers(services: Services, limits: Limits): Map<string, Handler> {
  const handlers = new Map<string, Handler>();
  for (const event of services.games.flatMap(({ actions }) => Object.keys(actions))) {
    handlers.set(event, actionHandler(event, services));
  }
  for (const [event, handle] of Object.entries(requestHandlers(services, limits))) {
    handlers.set(event, (call, payload) => {
      const request = check<{ commandId?: string }>(
        REQUESTS[event as RequestName] as typeof REQUESTS.cancelQuickMatch,
        payload,
      );
      if (!request.ok) return request;
      call.useCommandId(request.value.commandId);
      return handle(call, request.value as never, call.connection.playerId);
    });
  }
  return handlers;
}
