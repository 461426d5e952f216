import type { ErrorBody } from "#shared/engine/protocol/messages.js";
import { Client } from "./client.js";
import type { ClientOptions } from "./client-types.js";

/** Why `connect` failed. */
export class ConnectError extends Error {
  readonly code: string;

  constructor({ code, message }: ErrorBody) {
    super(message);
    this.name = "ConnectError";
    this.code = code;
  }
}

/**
 * A client that the server has welcomed. Rejects with a `ConnectError` if it is refused, or not in within `timeoutMs`.
 *
 * @example
 * const client = await connect("https://example.com/play", { name: "Ada" });
 */
export function connect(url: string, options: ClientOptions & { timeoutMs?: number } = {}): Promise<Client> {
  return new Promise((resolve, reject) => {
    const client = new Client(url, options);
    let lastError: ErrorBody = { code: "UNAVAILABLE", message: "The server did not answer." };
    const fail = (): void => {
      clearTimeout(timer);
      client.close();
      reject(new ConnectError(lastError));
    };
    const timer = setTimeout(fail, options.timeoutMs ?? 10_000);
    const stop = client.on("connectError", (error) => {
      lastError = error;
      if (client.status === "closed") fail();
    });
    void client.next("welcome").then(() => {
      clearTimeout(timer);
      stop();
      resolve(client);
    });
  });
}
