import { type Answer, type Client, type ClientOptions, ConnectError, connect } from "#sdk/index.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Address } from "./address.js";

/** A client of the room's server, or why there can be none. */
export async function tryConnect(
  { server }: Pick<Address, "server">,
  options: ClientOptions & { timeoutMs?: number },
): Promise<Outcome<{ client: Client }>> {
  try {
    return { ok: true, client: await connect(server, options) };
  } catch (error) {
    if (error instanceof ConnectError) return refuse(error.code, `${server}: ${error.message}`);
    throw error;
  }
}

/** A server's answer, in the shape that the rules give theirs. */
export function asOutcome<Details>(answer: Answer<Details>): Outcome<Details> {
  return answer.ok ? answer : refuse(answer.error.code, answer.error.message);
}
