import { LONGEST_REASON } from "./moderation.js";
import { command, id, line, roomCommand } from "./requests.js";

export const reason = line(LONGEST_REASON);

/** The payload of each event with which players look after themselves. */
export const MODERATION_REQUESTS = {
  blockPlayer: command.extend({ playerId: id }),
  unblockPlayer: command.extend({ playerId: id }),
  listBlockedPlayers: command,
  reportPlayer: roomCommand.partial().extend({ playerId: id, reason, messageId: id.optional() }),
};
