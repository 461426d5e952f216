import { checkArmy } from "#shared/army/check.js";
import { type Outcome, refuse } from "#shared/core/outcome.js";
import { MOST_SAVED_ARMIES } from "#shared/protocol/limits.js";
import type { ArmyList } from "#shared/protocol/messages.js";
import type { Documents } from "../store/documents.js";
import { type Players, withCommandKey } from "./players.js";

type Saved = Outcome<{ armies: ArmyList[] }>;

/** Each player's armies, by name. They hold ids and no prices, so they are priced afresh whenever they are used. */
export class SavedArmies {
  readonly #players: Players;
  readonly #shelves: Documents<{ armies: ArmyList[]; commandKeys: string[] }>;

  constructor(players: Players) {
    this.#players = players;
    this.#shelves = players.belongings("armies");
  }

  async list(playerId: string): Promise<Saved> {
    return { ok: true, armies: (await this.#shelves.get(playerId))?.armies ?? [] };
  }

  async save(playerId: string, input: unknown, key: string | null): Promise<Saved> {
    const checked = checkArmy(input);
    if (!checked.ok) return checked;
    const { list } = checked;
    await this.#players.makeRegular(playerId);
    let isFull = false;
    const armies = await this.#edit(playerId, key, (saved) => {
      const others = saved.filter(({ name }) => name !== list.name);
      isFull = others.length >= MOST_SAVED_ARMIES;
      return isFull ? saved : [...others, list];
    });
    if (isFull) return refuse("TOO_MANY_ARMIES", `You have ${MOST_SAVED_ARMIES} saved armies. Delete one first.`);
    return { ok: true, armies };
  }

  async remove(playerId: string, name: string, key: string | null): Promise<Saved> {
    return { ok: true, armies: await this.#edit(playerId, key, (saved) => saved.filter((army) => army.name !== name)) };
  }

  async #edit(playerId: string, key: string | null, edit: (armies: ArmyList[]) => ArmyList[]): Promise<ArmyList[]> {
    const shelf = await this.#shelves.update(playerId, (stored) => {
      const before = stored?.armies ?? [];
      const commandKeys = withCommandKey(stored?.commandKeys ?? [], key);
      const armies = commandKeys ? edit(before) : before;
      return commandKeys && armies !== before ? { armies, commandKeys } : stored;
    });
    return shelf?.armies ?? [];
  }
}
