import { signal } from "@preact/signals";
import { type HallInfo, USUAL_HALL } from "#shared/engine/protocol/moderation.js";
import { fetchJson } from "./fetched.js";
import { client } from "./session.js";

/** What the host has set or announced. */
export const hall = signal(USUAL_HALL);

client.on("welcome", () => (hall.value = USUAL_HALL));
client.on("hallChanged", (info) => (hall.value = info));
// Someone who is not let in hears nothing over the connection, and should still see whose hall this is.
client.on("connectError", async () => {
  const answer = client.status === "closed" ? await fetchJson<HallInfo>("/api/hall") : null;
  if (answer?.ok) hall.value = answer.value;
});
