import type { ComponentChildren, JSX } from "preact";
import type { DuelSpell } from "#shared/games/duel/board.js";
import { sideOfSpell } from "#shared/games/duel/sides.js";
import { Button, Icon, sideOf } from "#client/design/index.js";
import { briefEffect } from "./brief-effect.js";

/** What playing a card does. */
export interface CardAction {
  /** Such as "Cast". */
  verb: string;
  why: string | null;
  /** Whether the rules forbid it, and not only the turn. */
  barred: boolean;
  /** What it would do, or in a word or two why it cannot. */
  note: string;
  hotkey?: string;
  run(): void;
}

export interface CardProps {
  action?: CardAction;
  /** Given for a spell in someone else's spellbook. */
  spent?: boolean;
  /** Given on a phone, where a card is too small for all its words. A press then shows them, and plays nothing. */
  reading?: { isOpen: boolean; open(): void };
}

export function Card(props: CardProps & { side: string; children: ComponentChildren }): JSX.Element {
  const { side, action, spent, reading, children } = props;
  const look = `duel-card side-${side} ${action?.barred || spent ? "barred" : ""} ${action?.why === null ? "playable" : ""}`;
  if (!action && !reading) return <div class={look}>{children}</div>;
  const press = reading
    ? { pressed: reading.isOpen, onClick: reading.open }
    : { why: action?.why, onClick: action?.run };
  return (
    <Button kind="bare" class={look} hotkey={action?.hotkey} {...press}>
      {action && <span class="sr-only">{action.verb} </span>}
      {children}
      {action && <span class="duel-card-note">{action.note}</span>}
    </Button>
  );
}

export function Figures({ spell }: { spell: DuelSpell }): JSX.Element {
  return (
    <span class="duel-card-figures">
      <span class="duel-power">
        <Icon name="crossed-swords" />
        {spell.power}
        <span class="sr-only"> damage, </span>
      </span>
      {spell.cost > 0 && (
        <span class="duel-cost">
          <Icon name="water-drop" />
          {spell.cost}
          <span class="sr-only"> mana. </span>
        </span>
      )}
    </span>
  );
}

export function SpellCard({ spell, ...props }: CardProps & { spell: DuelSpell }): JSX.Element {
  const { action, spent, reading } = props;
  const side = sideOfSpell(spell);
  return (
    <Card side={side} {...props}>
      <span key={spell.id} class="medallion appear">
        <Icon name={spell.icon} />
      </span>
      <span class="duel-card-name">{spell.name} </span>
      <Figures spell={spell} />
      {spell.effect && <span class="duel-card-text">{reading ? briefEffect(spell.effect) : spell.description} </span>}
      {spent && <span class="duel-card-note">Spent</span>}
      {!action && spent === undefined && (
        <span class="duel-card-note">
          <Icon name={sideOf(side).icon} /> For {sideOf(side).many.toLowerCase()}
        </span>
      )}
    </Card>
  );
}
