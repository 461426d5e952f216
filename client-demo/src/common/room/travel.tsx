import "./travel.css";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Place, distance } from "#shared/engine/core/place.js";

const LEG_MS = 320;

export function wantsStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A way across a grid, as the screen shows it. */
export interface Leg {
  from: Place;
  to: Place;
}

/**
 * A ref for a piece one cell large that stands at the end of `legs`. It is seen to go along each new leg in turn, so a
 * step and a chase back are both seen, though they end where they began. With `place`, it also goes to where a
 * prediction puts it or takes it back from, and does not go a second time when the event comes.
 */
export function useTravel<Piece extends HTMLElement>(
  legs: (Leg & { key: string })[],
  place?: Place,
): RefObject<Piece | null> {
  const piece = useRef<Piece>(null);
  const travelled = useRef<string[]>([]);
  const shownAt = useRef(place);
  const last = useRef<{ way: Place[]; animation?: Animation }>({ way: [] });
  useLayoutEffect(() => {
    const fresh = legs.filter(({ key }) => !travelled.current.includes(key));
    travelled.current = legs.map(({ key }) => key);
    const ahead = [shownAt.current ?? fresh[0]?.from, ...fresh.map(({ to }) => to), place]
      .filter((stop) => stop !== undefined)
      .filter((stop, at, all) => at === 0 || distance(stop, all[at - 1] as Place) > 0);
    shownAt.current = place && { row: place.row, col: place.col };
    const end = ahead.at(-1);
    if (!end || ahead.length === 1 || wantsStillness()) return;
    // A piece that is still on its way finishes that first.
    const running = place && last.current.animation?.playState === "running" ? last.current.animation : null;
    const way = [...(running ? last.current.way.slice(0, -1) : []), ...ahead];
    const stops = way.map(({ row, col }) => ({
      transform: `translate(${(col - end.col) * 100}%, ${(row - end.row) * 100}%)`,
      easing: "ease-out",
    }));
    // On a busy device it can start a frame late, and without the fill that frame would show it at its end.
    const timing = { id: "travel", duration: LEG_MS * (way.length - 1), fill: "backwards" } as const;
    const animation = piece.current?.animate(stops, timing);
    // Quick steps must not leave it more than a leg behind.
    const earliest = LEG_MS * (last.current.way.length - 2);
    if (animation && running) animation.currentTime = Math.max(Number(running.currentTime), earliest);
    running?.cancel();
    last.current = { way, animation };
  });
  return piece;
}

/** `look` holds classes: one that sets `--side`, and `dashed` if wanted. */
export type Trail = Leg & { look: string };

function Arrow({ from, to, look }: Trail): JSX.Element {
  const [across, down] = [to.col - from.col, to.row - from.row];
  // It stops short of both middles, where the pieces are.
  const tip = Math.hypot(across, down) - 0.36;
  const angle = (Math.atan2(down, across) * 180) / Math.PI;
  return (
    <g class={look} transform={`translate(${from.col + 0.5} ${from.row + 0.5}) rotate(${angle})`}>
      <line x1={0.38} x2={tip - 0.2} />
      <path d={`M${tip} 0l-.26 -.15v.3z`} />
    </g>
  );
}

/** Arrows over a square grid, for the latest moves. They stay, so the moves can be followed with no motion too. */
export function Trails({ size, trails }: { size: number; trails: Trail[] }): JSX.Element {
  return (
    <svg class="trails" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      {trails.map((trail, index) => (
        <Arrow key={index} {...trail} />
      ))}
    </svg>
  );
}
