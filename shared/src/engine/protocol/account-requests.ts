import { z } from "zod";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "./accounts.js";
import { command, id, playerName } from "./requests.js";

export const password = z.string().max(LONGEST_PASSWORD, `must be at most ${LONGEST_PASSWORD} characters long`);
export const newPassword = password.min(SHORTEST_PASSWORD, `must be at least ${SHORTEST_PASSWORD} characters long`);

/** Brackets are for the notes that the server adds to a name, as in "Ada (guest)". */
const username = playerName
  .refine((name) => /[\p{L}\p{N}]/u.test(name), "must have a letter or a digit in it")
  .refine((name) => !/[\p{Ps}\p{Pe}]/u.test(name), "must have no brackets in it");

/** The payload of each event about a player's account. */
export const ACCOUNT_REQUESTS = {
  register: command.extend({ username, password: newPassword }),
  getAccount: command,
  changePassword: command.extend({ password, newPassword }),
  newRecoveryCode: command.extend({ password }),
  newDeviceToken: command.extend({ device: playerName.optional() }),
  signOutDevice: command.extend({ deviceId: id }),
  signOutOtherDevices: command,
  deleteAccount: command.extend({ password: password.optional() }),
};
