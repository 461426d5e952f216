import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Place, distance, placeName } from "#shared/engine/core/place.js";
import type { MansionBoard, MansionEvent } from "#shared/games/mansion/board.js";
import { middleOf } from "#shared/games/mansion/grid.js";
import { wantsStillness } from "#client/common/room/travel.js";
import { Overlay, type Recent } from "./overlay.js";
import { describeRoom } from "./reading.js";
import { Tile } from "./tile.js";

interface MapProps {
  board: MansionBoard;
  seatId: string | null;
  recent: Recent[];
  past: MansionEvent[];
  /** The room that has the keyboard's focus, while a mark is being placed. */
  cursor: Place | null;
  /** Null when the rooms cannot be chosen. */
  choose: ((place: Place) => void) | null;
}

export function MansionMap({ board, seatId, recent, past, cursor, choose }: MapProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const inside = Object.values(board.players).filter(({ fate }) => fate === "inside");
  const me = board.players[seatId ?? ""];
  const followed = cursor ?? (me?.fate === "inside" ? me : inside[0]) ?? me ?? middleOf(board.size);
  const isShaken = recent.some((event) => event.type === "frightened" && event.seatId === (seatId ?? event.seatId));
  const isMidnight = board.house !== null && board.round >= board.house.midnight && inside.length > 0;

  // A large mansion scrolls inside its frame, and never takes the page along.
  useEffect(() => {
    const box = frame.current as HTMLDivElement;
    const along = (index: number, whole: number, seen: number): number =>
      ((index + 0.5) / board.size) * whole - seen / 2;
    function follow(behavior: ScrollBehavior): void {
      const left = along(followed.col, box.scrollWidth, box.clientWidth);
      box.scrollTo({ left, top: along(followed.row, box.scrollHeight, box.clientHeight), behavior });
    }
    // It is called at once, and again when a phone is turned or a warning takes some of the height.
    const observer = new ResizeObserver(() => follow(recent.length > 0 && !wantsStillness() ? "smooth" : "instant"));
    observer.observe(box);
    return () => observer.disconnect();
  }, [followed.row, followed.col]);
  useEffect(() => {
    if (cursor) frame.current?.querySelector<HTMLElement>('button[tabindex="0"]')?.focus({ preventScroll: true });
  }, [cursor]);

  function cell(place: Place): JSX.Element {
    const words = describeRoom(board, place);
    const contents = (
      <>
        <span class="sr-only">{words}</span>
        <Tile {...{ board, place }} />
      </>
    );
    const isNext = !cursor && me?.fate === "inside" && !me.moved && distance(me, place) === 1;
    return (
      <div key={place.col} role="cell" title={words}>
        {choose ? (
          <button
            type="button"
            class={`bare ${isNext ? "mansion-next" : ""}`}
            data-room={placeName(place)}
            tabIndex={cursor && distance(cursor, place) === 0 ? 0 : -1}
            // A clicked room that kept the focus would wear its ring through every later arrow key.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(place)}
          >
            {contents}
          </button>
        ) : (
          contents
        )}
      </div>
    );
  }

  return (
    <div class="mansion-map">
      <div
        ref={frame}
        class={`mansion-frame ${isShaken ? "shake" : ""} ${isMidnight ? "midnight" : ""} ${cursor ? "chalking" : ""}`}
        style={{ "--size": board.size }}
        role="group"
        aria-label="Map"
        tabIndex={0}
      >
        <div class="mansion-plan">
          <div class="mansion-letters" aria-hidden="true">
            {board.rooms.map((_, col) => (
              <span key={col}>{placeName({ row: 0, col }).charAt(0)}</span>
            ))}
          </div>
          <div class="mansion-numbers" aria-hidden="true">
            {board.rooms.map((_, row) => (
              <span key={row}>{row + 1}</span>
            ))}
          </div>
          <div class="mansion-floor">
            <div role="table" aria-label="Rooms">
              {board.rooms.map((rooms, row) => (
                <div key={row} role="row">
                  {rooms.map((_, col) => cell({ row, col }))}
                </div>
              ))}
            </div>
            <Overlay {...{ board, seatId, recent, past }} />
          </div>
        </div>
      </div>
    </div>
  );
}
