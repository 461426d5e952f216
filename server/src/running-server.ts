import type { IncomingMessage, ServerResponse } from "node:http";

/** A hall that is open, on a port of its own or in a host's `server`. */
export interface RunningServer {
  /** 0 while a host's `server` is not listening. */
  readonly port: number;
  /** Its address on this machine, with its `basePath`. */
  readonly url: string;
  /** Its address on the local network, if it listens there. */
  readonly lanUrl: string | null;
  /**
   * Answers the requests under `basePath`, and passes all others to `next`.
   *
   * @example
   * app.use(hall.handler);
   */
  readonly handler: (request: IncomingMessage, response: ServerResponse, next?: () => void) => void;
  /** Answers what it has accepted, sends its clients off to reconnect, and lets go of the store, and of a port of its own. */
  close(): Promise<void>;
}
