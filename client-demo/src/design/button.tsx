import "./gestures.js";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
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
  /** Each click of a double click counts, and so does a held Enter. For what is harmless twice, such as "next step". */
  repeats?: boolean;
  class?: string;
  /** While a promise that it returns is pending, more presses do nothing. */
  onClick?(): unknown;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): JSX.Element {
  const { kind = "plain", icon, why, label, hotkey, children } = props;
  const look = kind === "bare" ? "bare" : `button ${kind} ${children === undefined ? "square" : ""}`;
  const isBusy = useRef(false);
  function click(event: Event): void {
    if (why || isBusy.current) event.preventDefault();
    if (why) return notify(why);
    const outcome = isBusy.current ? null : props.onClick?.();
    if (!(outcome instanceof Promise) || props.repeats) return;
    isBusy.current = true;
    void outcome.finally(() => (isBusy.current = false));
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
      data-repeats={props.repeats || undefined}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
      {hotkey && <kbd aria-hidden="true">{hotkey}</kbd>}
    </button>
  );
}
