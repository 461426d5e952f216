import { type ReadonlySignal, computed, signal } from "@preact/signals";

function matching(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

/** Whether the window is so narrow or so low that a board has its phone layout. The style sheets have the same sizes. */
export const isPhone = matching("(max-width: 46rem), (max-height: 28rem)");
/** Whether it is as low as an upright phone with the browser's bars showing. */
export const isLow = matching("(max-height: 38rem)");

/** Whether a game's own screen has asked for the whole page. */
export const isPageTaken = signal(false);

/** Whether a match fills the window, with one bar of buttons in place of the header and the side column. */
export const isCompact = computed(() => isPhone.value || isPageTaken.value);
