import type { ModeratorNote } from "#shared/engine/protocol/moderation.js";
import type { Core } from "#server/core/core.js";
import type { Session } from "#server/core/players/session.js";
import { newId } from "#server/platform/ids.js";
import { Documents } from "#server/platform/store/documents.js";
import { StoreFull } from "#server/platform/store/store.js";

const MOST_KEPT = 20;

type Kept = ModeratorNote & { topic: string };

/** What each player has yet to be told of the moderators' doings. */
export class Notes {
  readonly #core: Core;
  readonly #notes: Documents<Kept[]>;

  constructor(core: Core) {
    const { store, players } = core;
    this.#core = core;
    this.#notes = players.adopt(new Documents(store.records, "notes", () => players.lifetimeMs));
  }

  async leave(playerIds: string[], topic: string, words: Omit<ModeratorNote, "noteId" | "at">): Promise<void> {
    const { players, online, now } = this.#core;
    const note = { noteId: newId(), at: now(), ...words, topic };
    const added = (notes: Kept[] | null): Kept[] =>
      [...(notes ?? []).filter((older) => older.topic !== topic), note].slice(-MOST_KEPT);
    const write = async (playerId: string): Promise<unknown> =>
      (await players.get(playerId)) && this.#notes.update(playerId, added);
    // A store that is too full for this is one in which the host must be able to close rooms.
    await online
      .tellAfter("notes", playerIds, () => Promise.all(playerIds.map(write)))
      .catch((error: unknown) => (error instanceof StoreFull ? null : Promise.reject(error)));
  }

  async dismiss(playerId: string, noteId: string): Promise<{ ok: true }> {
    await this.#notes.update(playerId, (notes) => {
      const kept = notes?.filter((note) => note.noteId !== noteId) ?? [];
      return kept.length === notes?.length ? notes : kept.length > 0 ? kept : null;
    });
    await this.#core.online.tell("notes", [playerId]);
    return { ok: true };
  }

  async tell(playerId: string, sessions: Session[]): Promise<void> {
    const notes = ((await this.#notes.get(playerId)) ?? []).map(({ topic: _, ...note }) => note);
    for (const session of sessions) session.update("notesChanged", { notes }, { notes: [] });
  }
}
