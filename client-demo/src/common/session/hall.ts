import { signal } from "@preact/signals";
import { USUAL_HALL } from "#shared/engine/protocol/moderation.js";
import { client } from "./session.js";

/** What the host has set or announced. */
export const hall = signal(USUAL_HALL);

client.on("welcome", () => (hall.value = USUAL_HALL));
client.on("hallChanged", (info) => (hall.value = info));
