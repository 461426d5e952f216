import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Lines that screen readers hear as they arrive. It follows the newest, unless the reader has scrolled back. */
export function Feed(props: { label: string; class: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  function follow(): void {
    if (following.current) element.current?.scrollTo(0, element.current.scrollHeight);
  }
  useLayoutEffect(follow);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={element}
      class={`feed ${props.class}`}
      role="log"
      aria-label={props.label}
      tabIndex={0}
      onScroll={({ currentTarget: feed }) => {
        following.current = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
      }}
    >
      {props.children}
    </div>
  );
}
