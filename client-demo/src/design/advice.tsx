import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";

interface AdviceProps {
  icon: string;
  isWarning?: boolean;
  /** Screen readers then hear it at once. */
  isAlert?: boolean;
  children: ComponentChildren;
}

/** A line with an icon, which tells the player how things stand. */
export function Advice({ icon, isWarning, isAlert, children }: AdviceProps): JSX.Element {
  return (
    <p class={`advice ${isWarning ? "warning" : ""}`} role={isAlert ? "alert" : undefined}>
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
