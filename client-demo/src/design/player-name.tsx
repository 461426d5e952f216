import type { JSX } from "preact";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { Icon } from "./icon.js";

const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const RIGHT_TO_LEFT_WORDS = new RegExp(`${RIGHT_TO_LEFT}+(?:[ \\u200c\\u200d]${RIGHT_TO_LEFT}+)*`, "gu");

/** For a sentence with names in it. Without this, two names that are written from right to left swap places. */
export function inReadingOrder(text: string): string {
  return text.replace(RIGHT_TO_LEFT_WORDS, "\u2068$&\u2069");
}

interface NameProps {
  /** A seat, a message, a row: whatever has the name. */
  of: { name: string; registered?: boolean };
  class?: string;
}

/** Someone's name, which keeps to its own place in the line. The mark is a picture, so that no name can contain it. */
export function PlayerName({ of: { name, registered }, ...props }: NameProps): JSX.Element {
  return (
    <span>
      <bdi class={props.class}>{name}</bdi>
      {registered && name !== ERASED_NAME && (
        <span class="registered" title="Registered name">
          &nbsp;
          <Icon name="checked-shield" label="registered" />
        </span>
      )}
    </span>
  );
}
