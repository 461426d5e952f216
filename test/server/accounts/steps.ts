import { player } from "../../support/player.js";
import { getJson } from "../../support/server.js";

export const PASSWORD = "a long quiet night";

/** The error with which a handshake is refused, or null. */
export const refusal = (url: string, auth: object) =>
  player(url, auth).then(
    () => null,
    (error) => error.data,
  );

export async function member(url: string, username: string) {
  const one = await player(url);
  const { recoveryCode } = await one.must("register", { username, password: PASSWORD });
  return Object.assign(one, { recoveryCode: recoveryCode as string });
}

export const getAs = (token: string, url: string) => getJson(url, { Authorization: `Bearer ${token}` });
