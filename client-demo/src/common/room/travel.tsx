import "./travel.css";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "#shared/engine/core/place.js";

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
 * step and a chase back are both seen, though they end where they began.
 */
export function useTravel<Piece extends HTMLElement>(legs: (Leg & { key: string })[]): RefObject<Piece | null> {
  const piece = useRef<Piece>(null);
  const travelled = useRef<string[]>([]);
  useLayoutEffect(() => {
    const fresh = legs.filter(({ key }) => !travelled.current.includes(key));
    travelled.current = legs.map(({ key }) => key);
    const [first, end] = [fresh[0], fresh.at(-1)?.to];
    if (!first || !end || wantsStillness()) return;
    const stops = [first.from, ...fresh.map(({ to }) => to)].map(({ row, col }) => ({
      transform: `translate(${(col - end.col) * 100}%, ${(row - end.row) * 100}%)`,
      easing: "ease-in-out",
    }));
    piece.current?.animate(stops, { id: "travel", duration: LEG_MS * fresh.length });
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
