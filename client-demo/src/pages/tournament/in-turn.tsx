import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isProjector } from "#client/common/tournaments/round-calls.js";

const SHOWN_MS = 8000;

/** Brings up the first row that is cut off, or after the last, the top again. */
function turn(box: HTMLElement): void {
  const { top, bottom } = box.getBoundingClientRect();
  const rows = [...box.querySelectorAll("li, tbody > tr")].map((row) => row.getBoundingClientRect());
  const next = Math.min(...rows.flatMap((row) => (row.bottom > bottom + 1 ? row.top : [])));
  const step = next - top - (box.querySelector("thead")?.offsetHeight ?? 0);
  box.scrollTop = next === Infinity ? 0 : box.scrollTop + Math.max(step, box.clientHeight / 2);
}

/** Nobody scrolls a projector, so what does not fit is shown in turn. That stops while it has the focus. */
export function InTurn({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const timer = setInterval(
      () => box.current && !box.current.matches(":focus-within") && turn(box.current),
      SHOWN_MS,
    );
    return () => clearInterval(timer);
  }, []);
  if (!isProjector.value) return <>{children}</>;
  return (
    <div ref={box} class="in-turn" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
