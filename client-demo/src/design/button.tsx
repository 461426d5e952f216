import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";
import { notify } from "./notices.js";

export interface ButtonProps {
  /** `bare` has no look of its own, for cards and cells. */
  kind?: "primary" | "plain" | "quiet" | "danger" | "bare";
  icon?: string;
  /** Why it cannot be used now. It stays focusable, and says so on hover, on a click and to screen readers. */
  why?: string | null;
  /** The name for screen readers, where the content does not give it. */
  label?: string;
  /** A key to show on it. `useHotkeys` makes the key work. */
  hotkey?: string;
  pressed?: boolean;
  submit?: boolean;
  class?: string;
  onClick?(): unknown;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const { kind = "plain", icon, why, label, hotkey, children } = props;
  const look = kind === "bare" ? "bare" : `button ${kind} ${children === undefined ? "square" : ""}`;
  function click(event: Event): void {
    if (!why) return void props.onClick?.();
    event.preventDefault();
    notify(why);
  }
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`${look} ${props.class ?? ""}`}
      title={why || (children === undefined ? label : undefined)}
      aria-label={label}
      aria-disabled={why ? true : undefined}
      aria-pressed={props.pressed}
      aria-keyshortcuts={hotkey}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
      {hotkey && <kbd aria-hidden="true">{hotkey}</kbd>}
    </button>
  );
}
