import type { JSX } from "preact";
import type { FieldUnit, SkirmishBoard } from "#shared/games/skirmish/board.js";
import type { SkirmishEvent } from "#shared/games/skirmish/events.js";
import { SIZE } from "#shared/games/skirmish/grid.js";
import { Icon, icon } from "#client/design/index.js";
import { type Leg, type Trail, Trails, useTravel } from "#client/common/room/travel.js";
import { onScreen } from "./on-screen.js";
import type { Happening } from "./token.js";

const DEEDS = ["moved", "attacked", "spellCast", "learned", "passed"];

interface TracksProps {
  board: SkirmishBoard;
  flipped: boolean;
  recent: Happening[];
  past: SkirmishEvent[];
}

/** The way that a move or a blow took. Null for any other event. */
function legOf(event: SkirmishEvent, { board: { units }, flipped }: TracksProps): Trail | null {
  if (event.type !== "moved" && event.type !== "attacked" && event.type !== "spellCast") return null;
  const unit = units[event.unitId] as FieldUnit;
  const [from, to] = event.type === "moved" ? [event.from, event.to] : [unit, units[event.targetId] as FieldUnit];
  const look = `side-${unit.side} ${event.type === "moved" ? "dashed" : ""}`;
  return { from: onScreen(from, flipped), to: onScreen(to, flipped), look };
}

/** What the last unit to act did: its move, its attack, or both. */
function lastActivation(past: SkirmishEvent[]): SkirmishEvent[] {
  const deeds = past.filter(({ type }) => DEEDS.includes(type));
  const [before, last] = [deeds.at(-2), deeds.at(-1)];
  // Only the unit that has just moved can act next.
  return last ? (before?.type === "moved" ? [before, last] : [last]) : [];
}

function Shot({ leg, look, picture }: { leg: Leg; look: string; picture: string }): JSX.Element {
  const { row, col } = leg.to;
  return (
    <span
      ref={useTravel([{ ...leg, key: "flight" }])}
      class={`skirmish-token skirmish-shot ${look}`}
      style={{ translate: `${col}00% ${row}00%` }}
    >
      <Icon name={picture} />
    </span>
  );
}

/** Shots in flight, and arrows that stay to show the last activation. */
export function Tracks(props: TracksProps): JSX.Element {
  const { board, recent, past } = props;
  return (
    <>
      <Trails size={SIZE} trails={lastActivation(past).flatMap((event) => legOf(event, props) ?? [])} />
      {recent.map((event) => {
        const leg = event.type !== "moved" && legOf(event, props);
        const spell = "spellId" in event ? board.tome.find(({ id }) => id === event.spellId) : undefined;
        return leg && <Shot key={event.key} leg={leg} look={leg.look} picture={spell?.icon ?? icon("round-star")} />;
      })}
    </>
  );
}
