import type { ComponentChildren, JSX } from "preact";
import type { DuelSpell } from "#shared/games/duel/board.js";
import { sideOfSpell } from "#shared/games/duel/sides.js";
import { Button, Icon, sideOf } from "#client/design/index.js";

/** What a card does when it is pressed. */
export interface CardAction {
  /** Read before the card's own text, such as "Cast". */
  verb: string;
  why: string | null;
  /** Whether the rules forbid it, and not only the turn. */
  barred: boolean;
  /** What it would do, or in a word or two why it cannot. */
  note: ComponentChildren;
  hotkey?: string;
  run(): void;
}

interface CardProps {
  action?: CardAction;
  /** Given for a spell in someone else's spellbook. */
  spent?: boolean;
}

export function Card(props: CardProps & { side: string; children: ComponentChildren }): JSX.Element {
  const { side, action, spent, children } = props;
  const look = `duel-card side-${side} ${action?.barred || spent ? "barred" : ""}`;
  if (!action) return <div class={look}>{children}</div>;
  return (
    <Button kind="bare" class={look} why={action.why} hotkey={action.hotkey} onClick={action.run}>
      <span class="sr-only">{action.verb} </span>
      {children}
      <span class="duel-card-note">{action.note}</span>
    </Button>
  );
}

export function SpellCard({ spell, action, spent }: CardProps & { spell: DuelSpell }): JSX.Element {
  const side = sideOfSpell(spell);
  return (
    <Card {...{ side, action, spent }}>
      <span class="medallion">
        <Icon name={spell.icon} />
      </span>
      <span class="duel-card-name">{spell.name} </span>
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
      {spell.effect && <span class="duel-card-text">{spell.description} </span>}
      {spent && <span class="duel-card-note">Spent</span>}
      {!action && spent === undefined && (
        <span class="duel-card-note">
          <Icon name={sideOf(side).icon} /> For {sideOf(side).many.toLowerCase()}
        </span>
      )}
    </Card>
  );
}
