import { type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { NewerFormat } from "./store/format.js";
import { StoreUnavailable } from "./store/store.js";

/** What a client is told of an error. */
export function refusalFor(error: unknown): Refusal {
  if (error instanceof NewerFormat) return refuse("NEWER_FORMAT", error.message);
  if (!(error instanceof StoreUnavailable)) return refuse("INTERNAL", "The server failed to do that.");
  const trouble = /out of memory|disk is full/.test(error.message) ? "is full" : "is not answering";
  return refuse("UNAVAILABLE", `The server's store ${trouble}. Send it again with the same commandId.`);
}
