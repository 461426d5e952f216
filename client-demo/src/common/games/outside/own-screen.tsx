import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Advice, Loading } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { isPageTaken } from "#client/common/page/phone.js";
import { mountScreen } from "./mount-screen.js";
import { watchedRoom } from "./screen-room.js";

/** The screen that a game brings with it, or `fallback` if that fails. */
export function OwnScreen({
  path,
  fallback,
  ...match
}: MatchProps & { path: string; fallback: JSX.Element }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [status, setStatus] = useState<"loading" | "mounted" | "full-page" | "failed">("loading");
  const [watched] = useState(() => watchedRoom(match));
  const room = match.room ?? watched.room;
  const hasFailed = status === "failed";

  useLayoutEffect(() => watched.show(match), [match.state]);
  useLayoutEffect(() => {
    if (!element.current) return undefined;
    const onMounted = (isFullPage: boolean): void => setStatus(isFullPage ? "full-page" : "mounted");
    return mountScreen({ path, element: element.current, room, onMounted, onFailed: () => setStatus("failed") });
  }, [room, hasFailed]);
  useLayoutEffect(() => {
    isPageTaken.value = status === "full-page";
    return () => void (isPageTaken.value = false);
  }, [status]);

  if (hasFailed) {
    return (
      <div key="plain" class="stack">
        <Advice icon="spider-web" isWarning isAlert>
          This game's own screen is not working, so here is a plain one. Reload the page to try it again.
        </Advice>
        {fallback}
      </div>
    );
  }
  return (
    <>
      {status === "loading" && <Loading />}
      <div key="own" ref={element} class={`own-screen ${status === "full-page" ? status : ""}`} />
    </>
  );
}
