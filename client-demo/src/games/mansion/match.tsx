import "./mansion.css";
import "./map.css";
import "./phone.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Place, distance } from "#shared/engine/core/place.js";
import { MARKS, type MansionBoard, type MansionEvent, type Mark } from "#shared/games/mansion/board.js";
import { type Direction, isWithin, step } from "#shared/games/mansion/grid.js";
import { notify, useHotkeys } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { Chalk, Pad } from "./controls.js";
import { MansionMap } from "./map.js";
import type { Recent } from "./overlay.js";
import { Hour, Party } from "./party.js";
import { describeRoom, firstStep, roomAt, whyNoStep } from "./reading.js";
import { Scene } from "./scene.js";

const KEYS: Record<string, Direction> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  a: "left",
  d: "right",
  w: "up",
  s: "down",
};

export function Match({ state, seatId, blocked, act, ...props }: MatchProps<MansionBoard>): JSX.Element {
  const { board } = state;
  const recent = props.recent as Recent[];
  const past = props.past as MansionEvent[];
  const me = state.phase === "playing" ? board.players[seatId ?? ""] : undefined;
  const [chalk, setChalk] = useState<{ mark: Mark; cursor: Place } | null>(null);
  const focusBefore = useRef<HTMLElement>(null);
  const whyNoMark = me?.chalk === 0 ? "You have made all your marks for this round." : null;
  const chalking = me && chalk;

  function go(direction: Direction): void {
    if (!me || blocked) return;
    const why = whyNoStep(board, step(me, direction));
    if (why) notify(why);
    else void act("move", { direction });
  }

  function putChalkAway(): void {
    setChalk(null);
    focusBefore.current?.focus({ preventScroll: true });
  }

  function toggleChalk(mark: Mark): void {
    if (chalk?.mark === mark) return putChalkAway();
    if (whyNoMark) return notify(whyNoMark);
    if (!chalk) focusBefore.current = document.activeElement as HTMLElement;
    if (me) setChalk({ mark, cursor: { row: me.row, col: me.col } });
  }

  function choose(place: Place): void {
    if (chalk) {
      const isThere = board.marks.some((other) => other.mark === chalk.mark && distance(other, place) === 0);
      void act("mark", { ...place, mark: isThere ? null : chalk.mark });
      return putChalkAway();
    }
    // A finger cannot point at a monster to learn what it is, so a press on one only tells.
    const room = roomAt(board, place);
    if (room?.monster && !room.locked) return notify(`${describeRoom(board, place)} Only the arrows lead in there.`);
    if (board.marks.some((other) => other.mark === "danger" && distance(other, place) === 0))
      return notify(
        "That room is marked, so only the arrows lead in. To rub the mark out, choose Danger, then the room.",
      );
    if (me?.fate !== "inside") return notify("You are out of the mansion, but can still mark rooms for the others.");
    const direction = firstStep(board, me, place);
    if (blocked) notify(blocked);
    else if (direction) go(direction);
    else if (distance(me, place) > 0) notify("You know no way there yet. Choose a room next to a lit one.");
  }

  function steer(direction: Direction): void {
    if (!chalk) return go(direction);
    const cursor = step(chalk.cursor, direction);
    if (isWithin(board.size, cursor)) setChalk({ ...chalk, cursor });
  }

  const steering = Object.entries(KEYS).map(([key, direction]) => [key, () => steer(direction)]);
  const marking = MARKS.map((mark, index) => [index + 1, () => toggleChalk(mark)]);
  // A held arrow sweeps the chalk across the map, but takes only one step.
  useHotkeys(
    {
      ...Object.fromEntries(me ? marking : []),
      ...Object.fromEntries(chalking || me?.fate === "inside" ? steering : []),
      Escape: chalking ? putChalkAway : undefined,
    },
    chalking ? Object.keys(KEYS) : [],
  );

  return (
    <div class="mansion">
      <MansionMap {...{ board, seatId, recent, past }} cursor={chalking?.cursor ?? null} choose={me ? choose : null} />
      <div class="stack mansion-side">
        <Scene {...{ board, seatId, past }} />
        {me?.fate === "inside" && <Pad {...{ board, blocked, go }} from={me} />}
        <div class="panel mansion-company">
          <Party {...{ board, seatId }} seats={state.seats} fullCourage={Number(state.options.courage)} />
          {state.phase === "playing" && (
            <Hour board={board} isStirred={recent.some(({ type }) => type === "stirred")} />
          )}
        </div>
        {me && <Chalk chosen={chalk?.mark ?? null} why={whyNoMark} toggle={toggleChalk} />}
      </div>
    </div>
  );
}
