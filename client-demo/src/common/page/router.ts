import { signal } from "@preact/signals";

/** The page's address. Links within the site change it without a reload. */
export const address = signal(new URL(location.href));

export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  if (!replace) scrollTo(0, 0);
  address.value = new URL(location.href);
}

addEventListener("popstate", () => (address.value = new URL(location.href)));

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.origin !== location.origin || link.target || link.download) return;
  event.preventDefault();
  navigate(link.href);
});
