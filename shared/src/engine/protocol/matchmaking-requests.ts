import { command, id, options, roomCommand } from "./requests.js";

const challengeCommand = command.extend({ challengeId: id });

/** The payloads of the events for calling a match off, undoing a removal, and challenges. */
export const MATCHMAKING_REQUESTS = {
  abortMatch: roomCommand,
  readmitPlayer: roomCommand.extend({ playerId: id }),
  challengePlayer: command.extend({ playerId: id, game: id, as: id.optional(), options: options.optional() }),
  acceptChallenge: challengeCommand,
  declineChallenge: challengeCommand,
  withdrawChallenge: challengeCommand,
};
