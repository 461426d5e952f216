import { z } from "zod";
import { reason } from "#shared/engine/protocol/requests.js";
import { refuse, type Refusal, type Outcome } from "#shared/engine/core/outcome.js";
import type { Ports, Audited } from "./ports.js";

const LONGEST_PATH = 200;
export const HOST_ONLY = refuse("FORBIDDEN", "Only the host may do that, with ADMIN_TOKEN.");
export const NO_PLAYER = refuse("BAD_TOKEN", "Send a player's token, as Authorization: Bearer <token>.");

/** A request to the HTTP API. A query or a body that does not fit its schema is refused as `INVALID`. */
export interface ApiRequest {
  /** Its method and its path. */
  line: string;
  /** The `:id` in its path, or the empty string. */
  id: string;
  address: string;
  /** The server's address on the local network, if the request is from the server's own machine. */
  lanUrl(): string | null;
  query<Query>(schema: z.ZodType<Query>): Query;
  body<Body>(schema: z.ZodType<Body>): Body;
  /** The player whose token came with it. Undefined if none did, or it is not known. */
  player(): Promise<string | undefined>;
  /** Under `/me`, the player. Under `/admin`, the moderator, or null for the host. */
  askerId: string | null;
}

/** Gives what to answer as JSON, or a `Refusal`, or a `TextReply`. */
export type Route = (request: ApiRequest) => unknown;

export class TextReply {
  readonly text: string;
  /** The name to save it under. With none, it is JSON. */
  readonly file: string | undefined;

  constructor(text: string, file?: string) {
    this.text = text;
    this.file = file;
  }
}

/** Ends a request with a refusal. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

export function orRefuse<Details>(outcome: Outcome<Details>): Details {
  if (!outcome.ok) throw new Refused(outcome);
  return outcome;
}

/** The query of a list that comes in pages. Extend it with the list's filters. */
export const paging = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,16}$/, "must be the `next` of an earlier page")
    .transform(Number)
    .pipe(z.int())
    .optional(),
  limit: z.coerce.number().int().min(1).max(100).default(50),
});

/** Why a moderator acts, if they say. The players whom it touches are told. */
export function reasonOf(request: ApiRequest): string | undefined {
  return request.body(z.object({ reason: reason.nullish() })).reason ?? undefined;
}

/** A moderator's route that changes something. It is in the audit log before it begins, by default with its `:id`. */
export function audited(ports: Ports, action: string, act: (request: ApiRequest) => Promise<Audited>): Route {
  return async (request) => {
    const { line, id, askerId: moderatorId } = request;
    const entry = { moderatorId, action, playerId: null, detail: line.replace("/admin", "").slice(0, LONGEST_PATH) };
    const outcome = await ports.audit(entry, () =>
      act(request).then(
        (done) => ({ audit: { detail: id }, ...done }),
        (error: unknown) => (error instanceof Refused ? error.refusal : Promise.reject(error)),
      ),
    );
    return { ...outcome, audit: undefined };
  };
}

/** The same for one that acts on a player. Only the host may act on a moderator. */
export function onPlayer(
  ports: Ports,
  action: string,
  who: "host" | "moderator",
  act: (playerId: string, request: ApiRequest) => Promise<Outcome<{ detail?: string }>>,
): Route {
  return audited(ports, action, async (request) => {
    const { id: playerId, askerId } = request;
    if (askerId !== null && (who === "host" || (await ports.isModerator(playerId)))) return HOST_ONLY;
    const { detail = "", ...answer } = orRefuse(await act(playerId, request));
    return { ...answer, ok: true, audit: { playerId, detail } };
  });
}
