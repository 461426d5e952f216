import { signal } from "@preact/signals";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { type Answer, Client, type ClientStatus, type ErrorBody } from "#sdk/index.js";
import { forgetRefusal, notify } from "#client/design/index.js";
import { recallPlayer, rememberPlayer, replaceSavedToken, saveToken, savedToken } from "./tokens.js";
import { HALL_URL } from "#client/design/base-path.js";

let recalled: Promise<string | undefined> | undefined;

/** This page's connection. Commands sent before it is up wait for it. */
export const client: Client = new Client(HALL_URL, {
  token: savedToken(),
  auth: async () => (client.token ? {} : { token: await (recalled ??= recallPlayer()) }),
});

/** Null until the server has said who this is. */
export const me = signal<{ playerId: string; name: string; registered?: true } | null>(null);
export const connection = signal<ClientStatus>(client.status);
/** Why the last attempt to connect failed, until one succeeds. */
export const connectError = signal<ErrorBody | null>(null);

export function isKeptOut(error: ErrorBody | null): error is ErrorBody {
  return error?.code === "BANNED" || error?.code === "MEMBERS_ONLY";
}

let lastToken = client.token;

client.on("status", (status) => (connection.value = status));
client.on("connectError", (error) => {
  // Another tab has given this browser a new token.
  if (error.code === "BAD_TOKEN" && (savedToken() ?? client.token) !== client.token) location.reload();
  else connectError.value = error;
});
client.on("welcome", ({ playerId, name, registered, token }) => {
  if (me.value === null) saveToken(token);
  else if (token !== lastToken) replaceSavedToken(token);
  if (me.value === null || token !== lastToken) rememberPlayer(token);
  lastToken = token;
  me.value = { playerId, name, registered };
  connectError.value = null;
});
client.on("renamed", (named) => (me.value = { playerId: client.playerId, ...named }));

/** Waits for an answer, and shows it to the player if it is a refusal. */
export async function announced<Details>(pending: Promise<Answer<Details>>): Promise<Answer<Details>> {
  const answer = await pending;
  if (answer.ok) forgetRefusal();
  else notify(inPlayersWords(answer.error), { isRefusal: true });
  return answer;
}
