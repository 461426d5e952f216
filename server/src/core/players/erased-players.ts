import { Documents } from "#server/platform/store/documents.js";
import type { Records } from "#server/platform/store/store.js";
import { newCache } from "#server/platform/cache.js";
import { isBotId } from "#shared/engine/protocol/state.js";

const ANSWERS_KEEP_MS = 5000;

/**
 * Who has been erased. Their name may be in any number of other people's records, so it is hidden as those are read,
 * at a cost that goes by the record and not by how much they played.
 */
export class ErasedPlayers {
  readonly #notes: Documents<true>;
  readonly #exists: (playerId: string) => Promise<boolean>;
  /** A crowd asks about the same people. */
  readonly #answers = newCache<Promise<boolean>>(20_000, ANSWERS_KEEP_MS);

  constructor(records: Records, lifetimeMs: number, exists: (playerId: string) => Promise<boolean>) {
    this.#notes = new Documents(records, "erased", () => lifetimeMs);
    this.#exists = exists;
  }

  async note(playerId: string): Promise<void> {
    await this.#notes.setOnce(playerId, true);
  }

  /** A host's own user can come back under the same id, and then counts as erased no longer. */
  async has(playerId: string): Promise<boolean> {
    return (await this.#notes.get(playerId)) !== null && !(await this.#exists(playerId));
  }

  /** Those of these who are erased, as of a few seconds ago at most. */
  async among(people: { playerId: string }[]): Promise<Set<string>> {
    const ids = [...new Set(people.map(({ playerId }) => playerId))].filter((id) => !isBotId(id));
    const answers = ids.map((playerId) => {
      const answer = this.#answers.get(playerId) ?? this.has(playerId);
      if (!this.#answers.has(playerId)) this.#answers.set(playerId, answer);
      answer.catch(() => this.forgetAnswer(playerId));
      return answer;
    });
    const areErased = await Promise.all(answers);
    return new Set(ids.filter((_, at) => areErased[at]));
  }

  forgetAnswer(playerId: string): void {
    this.#answers.delete(playerId);
  }
}
