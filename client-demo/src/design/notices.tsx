import { signal } from "@preact/signals";
import type { JSX } from "preact";

const SHOWN_MS = 5000;
const current = signal<{ key: number; text: string; isRefusal: boolean } | null>(null);
let count = 0;

/** Shows a line for a few seconds, and reads it to screen readers. */
export function notify(text: string, { isRefusal = false } = {}): void {
  const key = ++count;
  current.value = { key, text, isRefusal };
  setTimeout(() => {
    if (current.value?.key === key) current.value = null;
  }, SHOWN_MS);
}

/** Takes down a refusal that a success has outdated. */
export function forgetRefusal(): void {
  if (current.peek()?.isRefusal) current.value = null;
}

export function Notices(): JSX.Element {
  const notice = current.value;
  return (
    <div class="notices" role="status">
      {notice && <p key={notice.key}>{notice.text}</p>}
    </div>
  );
}
