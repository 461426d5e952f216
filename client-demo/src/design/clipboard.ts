import { notify } from "./notices.js";

/** Copies text and says so. `navigator.clipboard` is missing on plain HTTP, where the old command still works. */
export async function copyText(text: string, what: string): Promise<void> {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied = copyBySelection(text);
  }
  notify(copied ? `${what} copied.` : "This browser did not allow copying. Select the text and copy it yourself.");
}

function copyBySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "sr-only" });
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}
