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
  return isTouch && first !== undefined && isDoubleTap(first.click, click);
}

function isDoubleTap(one: MouseEvent, next: MouseEvent): boolean {
  const distance = Math.hypot(next.clientX - one.clientX, next.clientY - one.clientY);
  return next.timeStamp - one.timeStamp < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

function controlOf({ target }: Event): Element | null {
  const element = target instanceof Element ? target : null;
  // A game's own screen gets every click, and `currentPress` keeps it to one action.
  return element?.closest(".own-screen") ? null : (element?.closest(CONTROLS) ?? null);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** What a press adds above the control would push another one under the finger, so the page scrolls along. */
function holdStill(control: Element): void {
  const { top } = control.getBoundingClientRect();
  requestAnimationFrame(() => {
    if (control.isConnected) scrollBy({ top: control.getBoundingClientRect().top - top, behavior: "instant" });
  });
}

function onClick(click: MouseEvent): void {
  const control = controlOf(click);
  if (control?.hasAttribute("data-repeats")) holdStill(control);
  if (!isSecondClick(click)) first = { click, control };
  else if (control && !(control === first?.control && control.hasAttribute("data-repeats"))) drop(click);
}

function onKey(key: KeyboardEvent): void {
  if (!key.repeat || key.key !== "Enter") return;
  if (key.target instanceof HTMLInputElement || controlOf(key)?.hasAttribute("data-repeats") === false) drop(key);
}

/** One press of a finger, a button or a key. Those of a double click, or of a key that is held, share their `gesture`. */
export interface Press {
  gesture: number;
  isKey: boolean;
}

let press: Press = { gesture: 0, isKey: false };
let lastTouch: PointerEvent | undefined;

function notePress(isRepeat: boolean, isKey = false): void {
  press = { gesture: press.gesture + (isRepeat && isKey === press.isKey ? 0 : 1), isKey };
}

/** The press whose event is being handled. Null in a timer, and on a control with `data-repeats`. */
export function currentPress(): Press | null {
  const { event } = window;
  const isPress = event instanceof UIEvent && event.isTrusted;
  return isPress && !event.composedPath().some((node) => (node as Element).hasAttribute?.("data-repeats"))
    ? press
    : null;
}

function onPointerDown(down: PointerEvent): void {
  isTouch = down.pointerType === "touch";
  notePress(isTouch && lastTouch !== undefined && isDoubleTap(lastTouch, down));
  lastTouch = isTouch ? down : undefined;
}

/** Only this event, which follows `pointerdown`, has the count of a mouse's clicks. */
function onMouseDown({ detail }: MouseEvent): void {
  if (!isTouch && detail > 1) press.gesture--;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("mousedown", onMouseDown, { capture: true });
addEventListener("keydown", ({ repeat }) => notePress(repeat, true), { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
