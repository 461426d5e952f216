import type { JSX } from "preact";
import { type Place, distance } from "#shared/engine/core/place.js";
import type { MansionBoard, MansionEvent } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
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

function Effect({ event }: { event: Recent }): JSX.Element | null {
  switch (event.type) {
    case "frightened":
      return (
        <span class="mansion-spot" style={over(event.at)}>
          <Icon name={MONSTER_ICONS[event.kind]} class="mansion-loom" />
          <span class="floater bad">−{-event.change}</span>
        </span>
      );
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

/** What moves above the rooms: the explorers, and what has just happened to them. */
export function Overlay(props: { board: MansionBoard; seatId: string | null; recent: Recent[] }): JSX.Element {
  const explorers = Object.entries(props.board.players);
  return (
    <div class="mansion-overlay" aria-hidden="true">
      {explorers.map(([id, explorer], index) => {
        const earlier = explorers.slice(0, index).filter(([, other]) => distance(other, explorer) === 0).length;
        const isMe = id === props.seatId;
        const look = `${explorer.fate} ${isMe ? "me" : ""} ${explorer.dark > 0 ? "unlit" : ""}`;
        return (
          <span
            key={id}
            class={`mansion-spot mansion-token ${look}`}
            style={{ ...over(explorer), "--earlier": earlier }}
          >
            <Badge {...{ index, isMe }} />
          </span>
        );
      })}
      {props.recent.map((event) => (
        <Effect key={event.key} event={event} />
      ))}
    </div>
  );
}
