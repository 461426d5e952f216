import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Condition, DuelBoard, DuelPerson, DuelSide } from "#shared/games/duel/board.js";
import { describeCondition, describeGift } from "#shared/games/duel/wording.js";
import { Button, Dialog, Icon, Meter, SideTag, icon, PlayerName } from "#client/design/index.js";
import type { RecentEvent } from "#client/common/games/game-ui.js";
import { SpellCard } from "./spell-card.js";

const PORTRAITS: Record<DuelSide, string[]> = {
  hero: [icon("wizard-face"), icon("woman-elf-face"), icon("visored-helm"), icon("monk-face")],
  enemy: [icon("warlock-hood"), icon("witch-face"), icon("vampire-dracula"), icon("crowned-skull")],
  neutral: [icon("hood"), icon("plague-doctor-profile")],
};

const CONDITIONS: Record<Condition["kind"], { icon: string; look: string }> = {
  burn: { icon: "flame", look: "bad" },
  doom: { icon: "death-skull", look: "bad" },
  silence: { icon: "silence", look: "bad" },
  renew: { icon: "heart-plus", look: "good" },
  ward: { icon: "magic-shield", look: "good" },
};

interface DuelistProps {
  board: DuelBoard;
  seatId: string;
  registered?: boolean;
  isMe: boolean;
  isActing: boolean;
  recent: RecentEvent[];
  /** Given where the player has a choice of targets, and this is one. */
  isAimedAt?: boolean;
  press?(): void;
}

/** Blows, wounds and healing, as they land on one person. */
function Impacts({ board, seatId, recent }: Pick<DuelistProps, "board" | "seatId" | "recent">): JSX.Element {
  const impacts = recent.filter(({ type, ...event }) => {
    return type === "attacked"
      ? event.targetId === seatId
      : ["hurt", "healed"].includes(type) && event.seatId === seatId;
  });
  return (
    <div class="duel-impacts" aria-hidden="true">
      {impacts.map(({ key, type, ...event }) => {
        const spell = board.people[event.seatId as string]?.spells.find(({ id }) => id === event.spellId);
        const place = type === "attacked" ? "blow" : type;
        return (
          <span key={key} class={type === "healed" ? "good" : "bad"}>
            <span class="flash" />
            {spell && <Icon class="duel-burst" name={spell.icon} />}
            <span class={`floater duel-${place}`}>
              {type === "healed" ? "+" : "−"}
              {String(event.damage ?? event.amount)}
            </span>
          </span>
        );
      })}
    </div>
  );
}

export function Conditions({ person }: { person: DuelPerson }): JSX.Element {
  return (
    <div class="duel-conditions">
      {person.conditions.map((condition, index) => (
        <p key={index} class={`duel-condition appear ${CONDITIONS[condition.kind].look}`}>
          <Icon name={CONDITIONS[condition.kind].icon} /> <span>{describeCondition(condition)}</span>
        </p>
      ))}
    </div>
  );
}

export function Spellbook({ person, board }: { person: DuelPerson; board: DuelBoard }): JSX.Element {
  const [open, setOpen] = useState(false);
  if (person.spells.length === 0) return <p class="duel-known muted">No spells yet</p>;
  return (
    <>
      <Button kind="bare" class="duel-known" onClick={() => setOpen(true)}>
        <span class="sr-only">{person.name}'s spells: </span>
        {person.spells.map(({ id, name, icon, power }) => (
          <span key={id} class={`duel-chip appear ${person.spent.includes(id) ? "spent" : ""}`} title={name}>
            <Icon name={icon} label={person.spent.includes(id) ? `${name}, spent` : name} />
            {power}
          </span>
        ))}
      </Button>
      {open && (
        <Dialog title={`${person.name}'s spells`} onClose={() => setOpen(false)}>
          {board.terms && <p class="muted">{describeGift(person.side, board.terms)}</p>}
          <ul class="duel-cards">
            {person.spells.map((spell) => (
              <li key={spell.id}>
                <SpellCard spell={spell} spent={person.spent.includes(spell.id)} />
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

export function Duelist(props: DuelistProps): JSX.Element {
  const { board, seatId, registered, isMe, isActing, recent, isAimedAt, press } = props;
  const person = board.people[seatId] as DuelPerson;
  const { name, side, health, mana } = person;
  const portrait = PORTRAITS[side][Number(seatId.slice(side.length)) - 1] ?? icon("hood");
  const struck = recent.some(({ type, targetId }) => type === "attacked" && targetId === seatId);
  const looks = [isActing && "acting", health === 0 && "fallen", struck && "shake", isAimedAt && "aimed"];
  return (
    <li class={`duelist side-${side} ${looks.filter(Boolean).join(" ")}`}>
      <span key={health === 0} class="medallion appear">
        <Icon name={health === 0 ? icon("tombstone") : portrait} />
      </span>
      <div class="duelist-title">
        <PlayerName class="duelist-name" of={{ name, registered }} />
        <span class="row">
          <SideTag side={side} />
          {isMe && <span class="tag muted">You</span>}
          {health === 0 && <span class="tag muted">Fallen</span>}
          {isAimedAt && <span class="tag duel-aim">Target</span>}
        </span>
      </div>
      <div class="duelist-state">
        <Meter label="Health" icon="hearts" value={health} max={board.fullHealth} />
        {board.terms && <Meter label="Mana" icon="water-drop" tone="mana" value={mana} max={board.terms.mostMana} />}
        <Spellbook {...{ person, board }} />
        <Conditions person={person} />
      </div>
      {press && (
        <Button
          kind="bare"
          class="duelist-press"
          label={isAimedAt === undefined ? name : `Target ${name}`}
          pressed={isAimedAt}
          onClick={press}
        />
      )}
      <Impacts {...{ board, seatId, recent }} />
    </li>
  );
}
