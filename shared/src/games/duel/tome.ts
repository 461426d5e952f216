import type { Random } from "#shared/engine/chance/random.js";
import type { DuelSpell } from "./board.js";
import { sideOfSpell } from "./sides.js";
import { Spell } from "./spell.js";

/** The ids of the spells still to come for each side. The last is drawn first. */
export type Decks = Record<"hero" | "enemy", string[]>;

/** A `Spell` of the catalogue, with the card that viewers see. */
export class TomeSpell extends Spell {
  readonly card: DuelSpell;

  constructor(card: DuelSpell) {
    super(card.name, card.power, card.evilness);
    this.card = card;
  }
}

/** A match's spells by id. Each id has one `Spell`, since people know spells by reference. */
export type Library = ReadonlyMap<string, TomeSpell>;

/** Where two cards share an id, the later one counts. */
export function libraryOf(cards: readonly DuelSpell[]): Library {
  return new Map(cards.map((card) => [card.id, new TomeSpell(card)]));
}

/** The ids of all a side's spells but those left out, in a new order. */
export function shuffledDeck(library: Library, side: keyof Decks, leftOut: DuelSpell[], random: Random): string[] {
  const ids: string[] = [];
  for (const [id, spell] of library) {
    if (sideOfSpell(spell) === side && !leftOut.some((card) => card.id === id)) ids.push(id);
  }
  return random.shuffled(ids);
}

/** The spells on offer. With no stock to draw from, as under the classic rules, it never changes. */
export class Tome {
  readonly library: Library;
  #faceUp: DuelSpell[];
  #decks: Decks | null;
  readonly #random: Random | null;

  constructor(library: Library, faceUp: DuelSpell[], stock?: { decks: Decks; random: Random }) {
    this.library = library;
    this.#faceUp = faceUp;
    this.#decks = stock?.decks ?? null;
    this.#random = stock?.random ?? null;
  }

  get faceUp(): DuelSpell[] {
    return this.#faceUp;
  }

  get decks(): Decks | null {
    return this.#decks;
  }

  offers(spell: TomeSpell): boolean {
    return this.#faceUp.some((card) => card.id === spell.card.id);
  }

  /** Turns up another spell of the same side in this one's place, and returns it. */
  replace(spell: TomeSpell): DuelSpell | null {
    if (this.#decks === null || this.#random === null) return null;
    const side = sideOfSpell(spell);
    const left = this.#decks[side];
    const deck = left.length > 0 ? left : shuffledDeck(this.library, side, this.#faceUp, this.#random);
    const drawn = (this.library.get(deck.at(-1) as string) as TomeSpell).card;
    this.#decks = { ...this.#decks, [side]: deck.slice(0, -1) };
    this.#faceUp = this.#faceUp.map((card) => (card.id === spell.card.id ? drawn : card));
    return drawn;
  }
}
