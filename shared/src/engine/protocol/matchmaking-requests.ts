import { command, id, options, playerId, roomCommand } from "./requests.js";

const challengeCommand = command.extend({ challengeId: id });

/** The payloads of the events for calling a match off, undoing a removal, and challenges. */
export const MATCHMAKING_REQUESTS = {
  abortMatch: roomCommand,
  readmitPlayer: roomCommand.extend({ playerId }),
  challengePlayer: command.extend({ playerId, game: id, as: id.optional(), options: options.optional() }),
  acceptChallenge: challengeCommand,
  declineChallenge: challengeCommand,
  withdrawChallenge: challengeCommand,
};
