import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { Empty } from "#client/design/index.js";

/** A component whose code is fetched when it is first drawn, so that a first visit does not pay for it. */
export function lazily<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile: JSX.Element | null = null,
): (props: Props) => JSX.Element | null {
  const loaded = signal<ComponentType<Props> | "failed" | null>(null);
  let loading: Promise<unknown> | undefined;
  return (props) => {
    loading ??= load().then(
      (component) => (loaded.value = component),
      () => (loaded.value = "failed"),
    );
    const Component = loaded.value;
    if (Component === "failed")
      return <Empty icon="spider-web">This did not load. Reload the page to try again.</Empty>;
    return Component ? <Component {...props} /> : meanwhile;
  };
}
