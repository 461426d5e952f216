import type { Answers } from "#shared/engine/protocol/events.js";
import type { Answer, ErrorBody } from "#shared/engine/protocol/messages.js";
import type { Tournament, TournamentTerms } from "#shared/engine/protocol/tournaments.js";
import type { GameId, OptionsFor } from "./known-games.js";

interface Sender {
  readonly token: string;
  send<Details>(event: string, payload: object): Promise<Answer<Details>>;
}

const PATIENCE_MS = 10_000;
const UNREACHABLE = { code: "UNAVAILABLE", message: "The server could not be reached." };

/**
 * Tournaments, as `client.tournaments`. Each of an entrant's matches comes as a `matched` event.
 *
 * @example
 * client.on("matched", async ({ roomId }) => {
 *   const joined = await client.joinRoom(roomId);
 *   if (joined.ok) await joined.room.ready();
 * });
 * await client.tournaments.join(tournamentId);
 */
export class Tournaments {
  readonly #client: Sender;
  readonly #url: string;

  constructor(client: Sender, url: string) {
    this.#client = client;
    this.#url = url;
  }

  /** Its maker is not an entrant until they join. `options` are those of each match. */
  create<Id extends string, const Options extends object>(
    game: GameId<Id>,
    terms: TournamentTerms & { options?: OptionsFor<Id, Options> },
  ): Promise<Answer<Answers["createTournament"]>> {
    return this.#client.send("createTournament", { ...terms, game });
  }

  /** Also for an entrant who missed a match, and is to be paired again. */
  join(tournamentId: string): Promise<Answer> {
    return this.#client.send("joinTournament", { tournamentId });
  }

  /** A match that is not over is lost. */
  leave(tournamentId: string): Promise<Answer> {
    return this.#client.send("leaveTournament", { tournamentId });
  }

  /** For its maker. */
  start(tournamentId: string): Promise<Answer> {
    return this.#client.send("startTournament", { tournamentId });
  }

  /** For its maker: calls it off, or once it has started, makes this round the last. */
  end(tournamentId: string): Promise<Answer> {
    return this.#client.send("endTournament", { tournamentId });
  }

  /** For its maker. The player cannot enter again. */
  remove(tournamentId: string, playerId: string): Promise<Answer> {
    return this.#client.send("removeEntrant", { tournamentId, playerId });
  }

  /**
   * How it stands, over HTTP. With `round`, the other rounds come empty. Without it, a Swiss or a round robin of over 512 boards gives
   * only its latest. Never rejects, and is not tried again.
   */
  async get(tournamentId: string, round?: number | "latest"): Promise<Answer<{ tournament: Tournament }>> {
    const { token } = this.#client;
    try {
      const path = `/api/tournaments/${encodeURIComponent(tournamentId)}?round=${round ?? ""}`;
      const response = await fetch(this.#url.replace(/^ws/, "http").replace(/\/*([?#].*)?$/, "") + path, {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const body = (await response.json()) as Tournament & { error?: ErrorBody };
      return response.ok ? { ok: true, tournament: body } : { ok: false, error: body.error ?? UNREACHABLE };
    } catch {
      return { ok: false, error: UNREACHABLE };
    }
  }
}
