import type { JSX } from "preact";
import { type Place, distance } from "#shared/engine/core/place.js";
import type { Explorer, MansionBoard, MansionEvent } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
import { type Leg, type Trail, Trails, useTravel } from "#client/common/room/travel.js";
import { MONSTER_ICONS } from "./pictures.js";

export type Recent = MansionEvent & { key: string };

function over({ row, col }: Place): Record<string, number> {
  return { "--row": row, "--col": col };
}

/** An explorer's badge: a lantern for oneself, and for anyone else a letter that the party's list repeats. */
export function Badge({ index, isMe }: { index: number; isMe: boolean }): JSX.Element {
  return (
    <span class={`mansion-badge ${isMe ? "me" : ""}`} aria-hidden="true">
      {isMe ? <Icon name="old-lantern" /> : String.fromCharCode(97 + index)}
    </span>
  );
}

/** A roaming monster's picture, on its way to the room whose tile already shows it. */
function Roamer({ event }: { event: Extract<Recent, { type: "roamed" }> }): JSX.Element {
  return (
    <span ref={useTravel([event])} class="mansion-spot mansion-roamer" style={over(event.to)}>
      <Icon name={MONSTER_ICONS[event.kind]} />
    </span>
  );
}

function Effect({ event }: { event: Recent }): JSX.Element | null {
  switch (event.type) {
    case "frightened":
      return (
        <span class="mansion-spot" style={over(event.at)}>
          <Icon name={MONSTER_ICONS[event.kind]} class="mansion-loom" />
          <span class="floater bad">−{-event.change}</span>
        </span>
      );
    case "roamed":
      return <Roamer event={event} />;
    case "snackEaten":
      return (
        <span class="mansion-spot good" style={over(event.at)}>
          <Icon name="cookie" class="mansion-loom" />
          <span class="floater">+{event.change}</span>
        </span>
      );
    case "dread":
      return (
        <span class="mansion-spot" style={over(event.at)}>
          <span class="floater bad mansion-dread">−{-event.change}</span>
        </span>
      );
    case "stirred":
    case "dropped":
    case "escaped":
    case "lost":
      return (
        <span
          class={`mansion-spot ${event.type === "escaped" ? "good" : "bad"}`}
          style={over("to" in event ? event.to : event.at)}
        >
          <span class="mansion-ripple" />
        </span>
      );
    default:
      return null;
  }
}

/** The steps, chases and drops of one explorer. */
function legsOf<Event extends MansionEvent>(events: Event[], seatId: string): (Event & Leg)[] {
  return events.filter((event): event is Event & Leg => "to" in event && "seatId" in event && event.seatId === seatId);
}

/** How each explorer who is still inside came to where they stand. */
function trailsOf({ board, seatId, past }: OverlayProps): Trail[] {
  return Object.entries(board.players).flatMap(([id, { fate }]) => {
    const last = legsOf(past, id).at(-1);
    if (fate !== "inside" || !last) return [];
    const look = last.type !== "moved" ? "monster" : id === seatId ? "me" : "other";
    return { from: last.from, to: last.to, look: `${look} dashed` };
  });
}

interface TokenProps {
  explorer: Explorer;
  index: number;
  isMe: boolean;
  /** How many of the party before this one stand in the same room. */
  earlier: number;
  legs: (Recent & Leg)[];
}

function Token({ explorer, index, isMe, earlier, legs }: TokenProps): JSX.Element {
  const look = `${explorer.fate} ${isMe ? "me" : ""} ${explorer.dark > 0 ? "unlit" : ""}`;
  return (
    <span
      ref={useTravel(legs, isMe ? explorer : undefined)}
      class={`mansion-spot mansion-token ${look}`}
      style={{ ...over(explorer), "--earlier": earlier }}
    >
      <Badge {...{ index, isMe }} />
    </span>
  );
}

interface OverlayProps {
  board: MansionBoard;
  seatId: string | null;
  recent: Recent[];
  past: MansionEvent[];
}

/** What moves above the rooms: the explorers, and what has just happened to them. */
export function Overlay(props: OverlayProps): JSX.Element {
  const { board, seatId, recent } = props;
  const explorers = Object.entries(board.players);
  return (
    <div class="mansion-overlay" aria-hidden="true">
      <Trails size={board.size} trails={trailsOf(props)} />
      {explorers.map(([id, explorer], index) => (
        <Token
          key={id}
          {...{ explorer, index }}
          isMe={id === seatId}
          earlier={explorers.slice(0, index).filter(([, other]) => distance(other, explorer) === 0).length}
          legs={legsOf(recent, id)}
        />
      ))}
      {recent.map((event) => (
        <Effect key={event.key} event={event} />
      ))}
    </div>
  );
}
