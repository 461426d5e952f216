import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { LoadoutRules } from "#shared/engine/driver/game.js";
import { MOST_SAVED_LOADOUTS } from "#shared/engine/protocol/limits.js";
import type { Documents } from "#server/store/documents.js";
import { type Players, withCommandKey } from "./players.js";

type Loadout = { name: string };

/** The loadouts under the game's own word for them, beside the latest commands that changed them. */
type Saved = Record<string, Loadout[] | string[]> & { commandKeys: string[] };

/** Each player's loadouts for one game, by name. They are checked afresh whenever they are brought to a room. */
export class SavedLoadouts {
  readonly rules: LoadoutRules;
  readonly #players: Players;
  readonly #saved: Documents<Saved>;

  constructor(players: Players, rules: LoadoutRules) {
    this.rules = rules;
    this.#players = players;
    this.#saved = players.recordsOfKind(rules.plural);
  }

  async list(playerId: string): Promise<Outcome> {
    return this.#answer(await this.#saved.get(playerId));
  }

  async save(playerId: string, input: unknown, key: string | null): Promise<Outcome> {
    const checked = this.rules.check(input);
    if (!checked.ok) return checked;
    const { loadout } = checked;
    await this.#players.makeRegular(playerId);
    let isFull = false;
    const answer = await this.#edit(playerId, key, (saved) => {
      const others = saved.filter(({ name }) => name !== loadout.name);
      isFull = others.length >= MOST_SAVED_LOADOUTS;
      return isFull ? saved : [...others, loadout];
    });
    if (!isFull) return answer;
    const { plural } = this.rules;
    return refuse(
      `TOO_MANY_${plural.toUpperCase()}`,
      `You have ${MOST_SAVED_LOADOUTS} saved ${plural}. Delete one first.`,
    );
  }

  remove(playerId: string, name: string, key: string | null): Promise<Outcome> {
    return this.#edit(playerId, key, (saved) => saved.filter((loadout) => loadout.name !== name));
  }

  async #edit(playerId: string, key: string | null, edit: (loadouts: Loadout[]) => Loadout[]): Promise<Outcome> {
    const saved = await this.#saved.update(playerId, (stored) => {
      const before = this.#loadoutsIn(stored);
      const commandKeys = withCommandKey(stored?.commandKeys ?? [], key);
      const after = commandKeys ? edit(before) : before;
      return commandKeys && after !== before ? { [this.rules.plural]: after, commandKeys } : stored;
    });
    return this.#answer(saved);
  }

  #loadoutsIn(saved: Saved | null): Loadout[] {
    return (saved?.[this.rules.plural] ?? []) as Loadout[];
  }

  #answer(saved: Saved | null): Outcome {
    return { ok: true, [this.rules.plural]: this.#loadoutsIn(saved) };
  }
}
