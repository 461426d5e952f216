import "./duel.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type DuelBoard, type DuelPerson, type DuelSpell, duskDamage, roundOf } from "#shared/games/duel/board.js";
import { MOST_SPELLS } from "#shared/games/duel/person.js";
import { suits, targetsOf } from "#shared/games/duel/sides.js";
import { describeGift } from "#shared/games/duel/wording.js";
import { Icon, notify, sideOf, useHotkeys } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { offer } from "./choices.js";
import { Duelist } from "./duelist.js";
import { Card, type CardAction, SpellCard } from "./spell-card.js";

const SIDES = ["hero", "enemy", "neutral"];
const TOME_KEYS = "qweasd";

interface Offered {
  spell: DuelSpell;
  action?: CardAction;
}

function SpellItems({ offers }: { offers: Offered[] }): JSX.Element {
  return (
    <>
      {offers.map((offered) => (
        <li key={offered.spell.id} class="appear">
          <SpellCard {...offered} />
        </li>
      ))}
    </>
  );
}

function Spellbook(props: { board: DuelBoard; me: DuelPerson; casts: Offered[]; pass: CardAction }): JSX.Element {
  const { board, me, casts, pass } = props;
  return (
    <section class="duel-shelf roomy" aria-label="Your spells">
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
          <Card side="none" action={pass}>
            <span class="medallion">
              <Icon name="meditation" />
            </span>
            <span class="duel-card-name">{board.terms ? "Rest" : "Pass"} </span>
            <span class="duel-card-text">
              {board.terms ? "Readies all your spent spells. " : "Do nothing this turn."}
            </span>
          </Card>
        </li>
      </ul>
    </section>
  );
}

/** Both spellbooks of a one-on-one, laid open for a watcher whose screen has the room. */
function Hands({ board }: { board: DuelBoard }): JSX.Element {
  return (
    <div class="duel-hands">
      {Object.values(board.people)
        .sort((one, other) => SIDES.indexOf(one.side) - SIDES.indexOf(other.side))
        .map(({ name, side, spells, spent }) => (
          <ul key={side} class="duel-cards" aria-label={`${name}'s spells`}>
            {spells.map((spell) => (
              <li key={spell.id} class="appear">
                <SpellCard spell={spell} spent={spent.includes(spell.id)} />
              </li>
            ))}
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

export function DuelMatch(match: MatchProps<DuelBoard>): JSX.Element {
  const { state, seatId, recent } = match;
  const { board } = state;
  const seated = board.people[seatId ?? ""];
  const me = seatId !== null && seated?.health && state.phase === "playing" ? { ...seated, seatId } : null;

  const [aimedAt, aimAt] = useState("");
  const targets = me ? targetsOf(board, me.seatId) : [];
  const targetId = targets.includes(aimedAt) ? aimedAt : (targets[0] ?? "");

  const casts: Offered[] = (me?.spells ?? []).map((spell, index) => {
    const attack = { event: "attack", payload: { targetId, spellId: spell.id } };
    return { spell, action: offer(match, seatId as string, attack, String(index + 1)) };
  });
  const suitsMe = (spell: DuelSpell): boolean => me !== null && suits(me.side, spell);
  const tome: Offered[] = [
    ...board.tome.filter(suitsMe).map((spell, index) => {
      const learn = { event: "learnSpell", payload: { spellId: spell.id } };
      return { spell, action: offer(match, seatId as string, learn, TOME_KEYS[index]) };
    }),
    ...board.tome.filter((spell) => !suitsMe(spell)).map((spell) => ({ spell })),
  ];
  const pass = me && offer(match, me.seatId, { event: "pass", payload: {} }, "r");

  const keys: Record<string, () => void> = {};
  for (const action of [...casts, ...tome].map((offered) => offered.action).concat(pass ?? [])) {
    if (action?.hotkey) keys[action.hotkey] = () => (action.why ? notify(action.why) : action.run());
  }
  if (targets.length > 1) keys.t = () => aimAt(targets[(targets.indexOf(targetId) + 1) % targets.length] as string);
  useHotkeys(keys);

  return (
    <div class={`duel stack ${me ? "playing" : ""} ${board.order.length > 2 ? "crowded" : ""}`}>
      <div class={`duel-arena ${duskDamage(board.terms, roundOf(board)) > 0 ? "dusk" : ""}`}>
        {SIDES.map((side) => {
          const seatIds = board.order.filter((id) => board.people[id]?.side === side);
          if (seatIds.length === 0) return null;
          return (
            <ul key={side} class={`duel-team ${side}`} aria-label={sideOf(side).many}>
              {seatIds.map((id) => (
                <Duelist
                  key={id}
                  {...{ board, recent }}
                  seatId={id}
                  registered={state.seats[id]?.registered}
                  isMe={id === seatId}
                  isActing={state.turn?.seatIds.includes(id) === true}
                  aim={
                    targets.length > 1 && targets.includes(id)
                      ? { chosen: id === targetId, choose: () => aimAt(id) }
                      : undefined
                  }
                />
              ))}
            </ul>
          );
        })}
      </div>
      {me && pass && <Spellbook {...{ board, me, casts, pass }} />}
      {!me && board.order.length === 2 && <Hands board={board} />}
      <section class={`duel-shelf duel-tome ${board.terms ? "roomy" : ""}`} aria-label="The tome">
        <h2>The tome</h2>
        <p class="muted small">{duskLine(board)}</p>
        <ul class="duel-cards">
          <SpellItems offers={tome} />
        </ul>
      </section>
    </div>
  );
}
