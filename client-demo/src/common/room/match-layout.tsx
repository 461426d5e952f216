import "./match-layout.css";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button, Icon, SoundButton, useHotkeys } from "#client/design/index.js";
import { WaitingMark } from "#client/common/my-rooms/waiting-mark.js";
import { isCompact } from "#client/common/page/phone.js";
import { type LayoutProps, RoomLayout } from "./room-layout.js";

/** A part of the side column. On a phone it slides over the board when its button is pressed. */
export interface Sheet {
  title: string;
  icon: string;
  /** How many things in it have not been seen. */
  unread?: number;
  content: ComponentChildren;
}

interface MatchLayoutProps extends Omit<LayoutProps, "side" | "class"> {
  sheets: Sheet[];
  /** The title of the sheet that a phone shows, or null. */
  opened: string | null;
  open(title: string | null): void;
}

/** What the site's header offers, for a phone, which has no room for it during a match. A tournament's leads to that. */
function HeaderTools({ state: { tournament } }: Pick<LayoutProps, "state">): JSX.Element {
  return (
    <>
      <a class="button quiet match-home" href={tournament ? `/tournament/${tournament.tournamentId}` : "/"}>
        {tournament ? <Icon name="trophy-cup" /> : <Icon name="candle-light" />}{" "}
        {tournament ? `Round ${tournament.round}` : "Home"} <WaitingMark />
      </a>
      <SoundButton caption="Sound" />
    </>
  );
}

/** The frame of a match and of a replay. When compact, it fills the window beside one bar of buttons. */
export function MatchLayout({ sheets, opened, open, tools, ...layout }: MatchLayoutProps): JSX.Element {
  const tabs = useRef<HTMLDivElement>(null);
  const shown = isCompact.value ? opened : null;
  function close(): void {
    tabs.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus();
    open(null);
  }
  useHotkeys(shown === null ? {} : { Escape: close });

  const phoneTools = isCompact.value && (
    <>
      <HeaderTools state={layout.state} />
      <div ref={tabs} class="sheet-tabs">
        {sheets.map(({ title, icon, unread = 0 }) => (
          <Button
            key={title}
            kind="quiet"
            icon={icon}
            label={unread > 0 ? `${title}, ${unread} unread` : title}
            pressed={title === shown}
            onClick={() => open(title === shown ? null : title)}
          >
            {title} {unread > 0 && <b class="unread appear">{unread}</b>}
          </Button>
        ))}
      </div>
    </>
  );
  // A closed sheet is only out of sight, so that a screen reader still hears its news. The focus brings it out.
  const side = (
    <>
      {shown !== null && <div class="sheet-backdrop" onClick={close} />}
      {sheets.map(({ title, content }) => (
        <div key={title} class={`sheet stack ${title === shown ? "open" : ""}`} onFocusIn={() => open(title)}>
          {title === shown && (
            <Button kind="quiet" class="square sheet-close" label="Back to the board" onClick={close}>
              ✕
            </Button>
          )}
          {content}
        </div>
      ))}
    </>
  );
  return (
    <RoomLayout
      {...{ ...layout, side }}
      class={isCompact.value ? "match compact" : "match"}
      tools={
        <>
          {phoneTools}
          {tools}
        </>
      }
    />
  );
}
