import { compile } from "zod";
import { check } from "#shared/engine/core/check.js";
import { lookUp } from "#shared/engine/core/text.js";
import { actionEnvelope } from "#shared/engine/protocol/requests.js";
import { ROOM_NOT_FOUND } from "#server/rooms/cached-room.js";
import type { Services } from "#server/services.js";
import type { Handler, Handlers } from "./handler.js";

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

/** An event for each action of each game. */
export function actionHandlers(services: Services): Handlers {
  const events = services.games.flatMap(({ actions }) => Object.keys(actions));
  return Object.fromEntries(events.map((event) => [event, actionHandler(event, services)]));
}
