import type { JSX } from "preact";
import { type DuelBoard, type DuelPerson, type DuelSpell, duskDamage, roundOf } from "#shared/games/duel/board.js";
import { MOST_SPELLS } from "#shared/games/duel/person.js";
import { describeGift } from "#shared/games/duel/wording.js";
import { Icon } from "#client/design/index.js";
import { Card, type CardProps, SpellCard } from "./spell-card.js";

export const SIDES = ["hero", "enemy", "neutral"];

/** A card on the table. The one for resting has no spell. */
export type Offered = CardProps & { spell?: DuelSpell };
export type OfferedSpell = Offered & { spell: DuelSpell };

export function restWords({ terms }: DuelBoard): { name: string; text: string } {
  return terms ? { name: "Rest", text: "Readies all your spent spells." } : { name: "Pass", text: "Does nothing." };
}

/** Keyed by place, so that the focus stays there when the tome turns up another spell. */
function SpellItems({ offers }: { offers: OfferedSpell[] }): JSX.Element {
  return (
    <>
      {offers.map((offered, place) => (
        <li key={place} class="appear">
          <SpellCard {...offered} />
        </li>
      ))}
    </>
  );
}

export function Hand(props: { board: DuelBoard; me: DuelPerson; casts: OfferedSpell[]; rest: Offered }): JSX.Element {
  const { board, me, casts, rest } = props;
  const { name, text } = restWords(board);
  return (
    <section class="duel-shelf duel-hand roomy" aria-label="Your spells">
      <h2>Your spells</h2>
      {board.terms && <p class="muted small">{describeGift(me.side, board.terms)}</p>}
      <ul class="duel-cards">
        <SpellItems offers={casts} />
        {Array.from({ length: MOST_SPELLS - casts.length }, (_, index) => (
          <li key={index} class="duel-slot" aria-hidden="true">
            <Icon name="spell-book" />
            {index === 0 && "Learn from the tome"}
          </li>
        ))}
        <li key="pass">
          <Card side="none" {...rest}>
            <span class="medallion">
              <Icon name="meditation" />
            </span>
            <span class="duel-card-name">{name} </span>
            <span class="duel-card-text">{rest.reading && board.terms ? "Readies spells" : text} </span>
          </Card>
        </li>
      </ul>
    </section>
  );
}

/** Both spellbooks of a one-on-one, laid open for a watcher whose screen has the room. */
export function OpenHands({ board }: { board: DuelBoard }): JSX.Element {
  return (
    <div class="duel-hands">
      {Object.values(board.people)
        .sort((one, other) => SIDES.indexOf(one.side) - SIDES.indexOf(other.side))
        .map(({ name, side, spells, spent }) => (
          <ul key={side} class="duel-cards" aria-label={`${name}'s spells`}>
            <SpellItems offers={spells.map((spell) => ({ spell, spent: spent.includes(spell.id) }))} />
          </ul>
        ))}
    </div>
  );
}

function duskLine(board: DuelBoard): string {
  const round = roundOf(board);
  const damage = duskDamage(board.terms, round);
  if (damage > 0) return `Round ${round}. Dusk takes ${damage} health after each turn.`;
  return board.terms ? `Round ${round}. Dusk falls in round ${board.terms.duskRound}.` : `Round ${round}.`;
}

export function Tome({ board, offers }: { board: DuelBoard; offers: OfferedSpell[] }): JSX.Element {
  return (
    <section class={`duel-shelf duel-tome ${board.terms ? "roomy" : "whole"}`} aria-label="The tome">
      <h2>The tome</h2>
      <p class="muted small">{duskLine(board)}</p>
      <ul class="duel-cards">
        <SpellItems offers={offers} />
      </ul>
    </section>
  );
}
