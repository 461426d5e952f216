import { type Answer, type Client, type ClientOptions, ConnectError, connect } from "#sdk/index.js";
import { type Outcome, refuse } from "#shared/core/outcome.js";
import type { Address } from "./address.js";

const CONNECT_WITHIN_MS = 5000;

/** A client of the room's server, or why there can be none. */
export async function reach({ server }: Address, who: ClientOptions): Promise<Outcome<{ client: Client }>> {
  try {
    return { ok: true, client: await connect(server, { ...who, timeoutMs: CONNECT_WITHIN_MS }) };
  } catch (error) {
    if (error instanceof ConnectError) return refuse(error.code, `${server}: ${error.message}`);
    throw error;
  }
}

/** A server's answer, in the shape that the rules give theirs. */
export function outcomeOf<Details>(answer: Answer<Details>): Outcome<Details> {
  return answer.ok ? answer : refuse(answer.error.code, answer.error.message);
}
