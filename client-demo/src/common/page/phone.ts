import { signal } from "@preact/signals";

/** The same width as in the style sheets. */
const narrow = matchMedia("(max-width: 46rem)");

/** Whether the window is so narrow that a match has its phone layout. */
export const isPhone = signal(narrow.matches);

narrow.addEventListener("change", () => (isPhone.value = narrow.matches));
