/**
 * One gesture is one action. The first click of a double click changes the page, and the second would press whatever
 * has come under the pointer: the next player's Remove, or "Not yet" in the place of Ready. A held Enter does the same.
 * So those go nowhere, except to a control that is made to be pressed again and again, which has `data-repeats`.
 */

/** Safari does not count taps as a mouse counts clicks. */
const DOUBLE_TAP = { ms: 300, pixels: 24 };
const CONTROLS = "button, a, summary";

let isTouch = false;
let first: { click: MouseEvent; control: Element | null } | undefined;

function isSecondClick(click: MouseEvent): boolean {
  // The keyboard and screen readers count none.
  if (click.detail !== 1) return click.detail > 1;
  if (!isTouch || !first) return false;
  const { timeStamp, clientX, clientY } = first.click;
  const distance = Math.hypot(click.clientX - clientX, click.clientY - clientY);
  return click.timeStamp - timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

function controlOf({ target }: Event): Element | null {
  const element = target instanceof Element ? target : null;
  // A game's own screen decides for itself.
  return element?.closest(".own-screen") ? null : (element?.closest(CONTROLS) ?? null);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(click: MouseEvent): void {
  const control = controlOf(click);
  if (!isSecondClick(click)) first = { click, control };
  else if (control && !(control === first?.control && control.hasAttribute("data-repeats"))) drop(click);
}

function onKey(key: KeyboardEvent): void {
  if (!key.repeat || key.key !== "Enter") return;
  if (key.target instanceof HTMLInputElement || controlOf(key)?.hasAttribute("data-repeats") === false) drop(key);
}

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
