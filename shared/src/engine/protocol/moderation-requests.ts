import { LONGEST_REASON } from "./moderation.js";
import { command, id, line, playerId, roomCommand } from "./requests.js";

export const reason = line(LONGEST_REASON);

/** The payload of each event with which players look after themselves. */
export const MODERATION_REQUESTS = {
  blockPlayer: command.extend({ playerId }),
  unblockPlayer: command.extend({ playerId }),
  listBlockedPlayers: command,
  reportPlayer: roomCommand.partial().extend({ playerId, reason, messageId: id.optional() }),
};
