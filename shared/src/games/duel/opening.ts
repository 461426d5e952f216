import type { Setup } from "#shared/engine/driver/game.js";
import { winningSentence } from "./battle.js";
import type { DuelBoard, DuelPerson, DuelSide, DuelSpell } from "./board.js";
import { OPENING, classicSpell, standardTerms } from "./catalogue.js";
import type { DuelSecret } from "./match.js";
import type { DuelOptions } from "./options.js";
import { libraryOf, shuffledDeck } from "./tome.js";
import type { DuelEvent } from "./events.js";

type Seats = Setup<DuelOptions>["seats"];

/** The position from which a duel starts, and the events that announce it. */
export function opening(
  { options, seats, random }: Setup<DuelOptions>,
  spells: readonly DuelSpell[],
): {
  board: DuelBoard;
  secret: DuelSecret;
  events: DuelEvent[];
} {
  const classic = options.rules === "classic";
  const firstSide = classic ? "hero" : random.pick(["hero", "enemy"] as const);
  const order = orderOfPlay(seats, firstSide);
  const [first, second] = order as [Seats[number], Seats[number]];
  const helped = options.heroes > 1 ? order.filter(({ side }) => side === "enemy").slice(1) : [];
  const people: Record<string, DuelPerson> = {};
  for (const seat of seats) {
    const { seatId, name, side } = seat;
    const extra = (seat === second ? OPENING.amendsMana : 0) + (helped.includes(seat) ? OPENING.teamMana : 0);
    const mana = classic ? 0 : OPENING.mana + extra;
    people[seatId] = {
      name,
      side: side as DuelSide,
      health: options.health,
      spells: [],
      mana,
      spent: [],
      conditions: [],
    };
  }
  const { tome, secret } = classic ? { tome: spells.map(classicSpell), secret: null } : deal(spells, random);
  const help = helped.length === 0 ? "" : ` Each enemy but the first starts with ${OPENING.teamMana} more.`;
  const amends = classic ? "" : ` ${second.name} is second, and starts with ${OPENING.amendsMana} more mana.${help}`;
  return {
    board: {
      people,
      tome,
      status: winningSentence(options.heroes, options.enemies),
      numPeople: seats.length,
      currentlyBattlingHeroes: options.heroes,
      currentlyBattlingEnemies: options.enemies,
      fullHealth: options.health,
      terms: classic ? null : standardTerms(options.health),
      order: order.map((seat) => seat.seatId),
      turnNumber: 1,
      skipped: 0,
      survivingNeutrals: null,
      ending: null,
    },
    secret,
    events: [
      { type: "revealed", offer: { kind: "spell", ids: tome.map((card) => card.id) }, message: "The tome opens." },
      { type: "firstMove", seatId: first.seatId, message: `${first.name} moves first.${amends}` },
    ],
  };
}

/** The sides take turns for as long as both have someone left, and the neutrals come last. */
function orderOfPlay(seats: Seats, firstSide: "hero" | "enemy"): Seats {
  const on = (side: string): Seats => seats.filter((seat) => seat.side === side);
  const [first, second] = [on(firstSide), on(firstSide === "hero" ? "enemy" : "hero")];
  const pairs = Array.from({ length: Math.max(first.length, second.length) }, (_, at) => [first[at], second[at]]);
  return [...pairs.flat().filter((seat) => seat !== undefined), ...on("neutral")];
}

function deal(
  spells: readonly DuelSpell[],
  random: Setup<DuelOptions>["random"],
): { tome: DuelSpell[]; secret: DuelSecret } {
  const library = libraryOf(spells);
  const decks = { hero: shuffledDeck(library, "hero", [], random), enemy: shuffledDeck(library, "enemy", [], random) };
  const faceUp = [...decks.hero.splice(-OPENING.faceUpPerSide), ...decks.enemy.splice(-OPENING.faceUpPerSide)];
  const tome = faceUp.map((id) => library.get(id)?.card as DuelSpell);
  return { tome, secret: { spells, decks, random: random.save() } };
}
