import { signal } from "@preact/signals";
import { type VNode, options } from "preact";
import { BASE_PATH, HALL_URL } from "#client/design/base-path.js";

/** What follows the hall's address in a URL, or null if it leads elsewhere. */
function pathIn(url: string): string | null {
  return url.startsWith(`${HALL_URL}/`) ? url.slice(HALL_URL.length) : null;
}

function currentAddress(): URL {
  return new URL(location.origin + (pathIn(location.href) ?? "/"));
}

/** The page's address, without the base path. Links within the hall change it without a reload. */
export const address = signal(currentAddress());

let lastPlace = "/identity";
address.subscribe(({ pathname, search }) => {
  if (!pathname.startsWith("/identity"))
    lastPlace = /^\/(room|tournament|daily|replay|admin)\b/.test(pathname) ? pathname + search : "/identity";
});

/** Where signing in leads: back to the page that the visitor came from, such as a room that they were invited to. */
export function afterSigningIn(): string {
  return lastPlace;
}

export function navigate(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", path.startsWith("/") ? HALL_URL + path : path);
  if (!replace) scrollTo(0, 0);
  address.value = currentAddress();
}

addEventListener("popstate", () => (address.value = currentAddress()));

addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  const path = link && !link.target && !link.download ? pathIn(link.href) : null;
  if (path === null || modified) return;
  event.preventDefault();
  navigate(path);
});

// Every `<a href="/…">` that a component draws gets the base path here.
const { vnode: otherHook } = options;
options.vnode = (vnode: VNode) => {
  const props = vnode.props as { href?: string };
  if (BASE_PATH && vnode.type === "a" && props.href?.startsWith("/")) props.href = HALL_URL + props.href;
  otherHook?.(vnode);
};
