import type { JSX } from "preact";
import { Button } from "./button.js";
import { copyText } from "./clipboard.js";

/** A link to pass on, with a button that copies it. */
export function LinkField({ label, url }: { label: string; url: string }): JSX.Element {
  return (
    <div class="link-field">
      <input readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
      <Button icon="linked-rings" onClick={() => copyText(url, label)}>
        Copy link
      </Button>
    </div>
  );
}
