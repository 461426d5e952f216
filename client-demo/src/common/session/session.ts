import { signal } from "@preact/signals";
import { type Answer, Client, type ClientStatus, type ErrorBody } from "#sdk/index.js";
import { forgetRefusal, notify } from "#client/design/index.js";
import { saveToken, savedToken } from "./tokens.js";

/** This page's connection. Commands sent before it is up wait for it. */
export const client = new Client(location.origin, { token: savedToken() });

/** Null until the server has said who this is. */
export const me = signal<{ playerId: string; name: string } | null>(null);
export const connection = signal<ClientStatus>(client.status);
/** Why the last attempt to connect failed, until one succeeds. */
export const connectError = signal<ErrorBody | null>(null);

client.on("status", (status) => (connection.value = status));
client.on("connectError", (error) => (connectError.value = error));
client.on("welcome", ({ playerId, name, token }) => {
  if (me.value === null) saveToken(token);
  me.value = { playerId, name };
  connectError.value = null;
});
client.on("renamed", ({ name }) => (me.value = { playerId: client.playerId, name }));

/** Waits for an answer, and shows it to the player if it is a refusal. */
export async function announced<Details>(pending: Promise<Answer<Details>>): Promise<Answer<Details>> {
  const answer = await pending;
  if (answer.ok) forgetRefusal();
  else notify(answer.error.message, { isRefusal: true });
  return answer;
}
