import "./duel.css";
import "./phone.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { mayMove } from "#shared/engine/protocol/state.js";
import { type DuelBoard, type DuelSpell, duskDamage, roundOf } from "#shared/games/duel/board.js";
import { suits, targetsOf } from "#shared/games/duel/sides.js";
import { notify, sideOf, useHotkeys } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { isLow, isPhone } from "#client/common/page/phone.js";
import { offer, whyNoAim } from "./choices.js";
import { Duelist } from "./duelist.js";
import { Reader } from "./reader.js";
import { Hand, type Offered, type OfferedSpell, OpenHands, SIDES, Tome } from "./shelves.js";
import type { CardAction } from "./spell-card.js";

const TOME_KEYS = "qweasd";

export function DuelMatch(match: MatchProps<DuelBoard>): JSX.Element {
  const { state, seatId, recent } = match;
  const { board } = state;
  const seated = board.people[seatId ?? ""];
  const me = seatId !== null && seated?.health && state.phase === "playing" ? { ...seated, seatId } : null;

  const [aimedAt, aimAt] = useState("");
  const targets = me ? targetsOf(board, me.seatId) : [];
  const targetId = targets.includes(aimedAt) ? aimedAt : (targets[0] ?? "");

  // What a phone's reader shows: a card's key, or a seat id.
  const [read, setRead] = useState("");
  function card(key: string, action?: CardAction): Offered {
    function run(): void {
      setRead("");
      action?.run();
    }
    const reading = isPhone.value ? { isOpen: read === key, open: () => setRead(key) } : undefined;
    return { action: action && { ...action, run }, reading };
  }

  const casts: OfferedSpell[] = (me?.spells ?? []).map((spell, index) => {
    const attack = { event: "attack", payload: { targetId, spellId: spell.id } };
    return { spell, ...card(`cast ${spell.id}`, offer(match, seatId as string, attack, String(index + 1))) };
  });
  const suitsMe = (spell: DuelSpell): boolean => me === null || suits(me.side, spell);
  // The classic tome never changes, so a phone leaves out the half that is the other side's.
  const theirs = isPhone.value && !board.terms ? [] : board.tome.filter((spell) => !suitsMe(spell));
  const tome: OfferedSpell[] = [...board.tome.filter(suitsMe), ...theirs].map((spell, index) => {
    const learn = { event: "learnSpell", payload: { spellId: spell.id } };
    const hotkey = suitsMe(spell) ? TOME_KEYS[index] : undefined;
    return { spell, ...card(`learn ${spell.id}`, me ? offer(match, me.seatId, learn, hotkey) : undefined) };
  });
  const rest = me && card("rest", offer(match, me.seatId, { event: "pass", payload: {} }, "r"));
  const cards = [...casts, ...tome, ...(rest ? [rest] : [])];

  function pressDuelist(id: string): void {
    const why = me && whyNoAim(board, me.seatId, id);
    if (why) notify(why);
    else aimAt(id);
    // Aiming a spell that is being read keeps it there, ready to cast.
    if (why || !me || !read.startsWith("cast ")) setRead(id);
  }

  const keys: Record<string, () => void> = {};
  for (const { action } of cards) {
    if (action?.hotkey) keys[action.hotkey] = () => (action.why ? notify(action.why) : action.run());
  }
  if (targets.length > 1) keys.t = () => aimAt(targets[(targets.indexOf(targetId) + 1) % targets.length] as string);
  useHotkeys(keys);

  const isCrowded = board.order.length > 2;
  const looks = [me && "playing", isCrowded && "crowded", me && (isCrowded || isLow.value) && "tight"];
  return (
    <div class={`duel stack ${looks.filter(Boolean).join(" ")}`}>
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
                  isActing={mayMove(state, id)}
                  isAimedAt={targets.length > 1 && targets.includes(id) ? id === targetId : undefined}
                  press={me || isPhone.value ? () => pressDuelist(id) : undefined}
                />
              ))}
            </ul>
          );
        })}
      </div>
      {me && rest && <Hand {...{ board, me, casts, rest }} />}
      {!me && board.order.length === 2 && <OpenHands board={board} />}
      <Tome board={board} offers={tome} />
      {isPhone.value && (
        <Reader
          board={board}
          card={cards.find(({ reading }) => reading?.isOpen)}
          person={board.people[read]}
          isPlaying={me !== null}
        />
      )}
    </div>
  );
}
