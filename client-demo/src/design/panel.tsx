import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";

interface PanelProps {
  title: string;
  icon?: string;
  /** Sits at the far end of the heading's row. */
  aside?: ComponentChildren;
  class?: string;
  children?: ComponentChildren;
}

/** A framed section under a second-level heading. */
export function Panel({ title, icon, aside, children, ...props }: PanelProps): JSX.Element {
  return (
    <section class={`panel ${props.class ?? ""}`} aria-label={title}>
      <div class="panel-head">
        <h2>
          {icon && <Icon name={icon} />} {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** What stands where a list has nothing to show. */
export function Empty({ icon, children }: { icon: string; children: ComponentChildren }): JSX.Element {
  return (
    <p class="empty">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

export function Loading({ children = "Lighting the candles…" }: { children?: string }): JSX.Element {
  return (
    <p class="empty loading" role="status">
      <Icon name="candle-light" />
      <span>{children}</span>
    </p>
  );
}
