import type { JSX } from "preact";
import { ICON_PATHS } from "./icon-paths.js";

/** Marks a string as an icon's name, where the build would not otherwise see that it is one. */
export function icon(name: string): string {
  return name;
}

/** An old replay may name a picture that today's catalogue no longer has. */
const UNKNOWN = icon("magic-swirl");

/** A picture in the colour and size of the text around it. Screen readers skip it unless it has a `label`. */
export function Icon(props: { name: string; label?: string; class?: string }): JSX.Element {
  const { name, label } = props;
  return (
    <svg
      class={`icon ${props.class ?? ""}`}
      viewBox="0 0 512 512"
      role={label ? "img" : undefined}
      aria-label={label}
      aria-hidden={label ? undefined : true}
    >
      <path d={ICON_PATHS.get(name) ?? ICON_PATHS.get(UNKNOWN)} />
    </svg>
  );
}
