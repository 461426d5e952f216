import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { Explorer, MansionBoard } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
import type { Recent } from "./overlay.js";
import { MONSTER_ICONS } from "./pictures.js";
import { roomAt } from "./reading.js";

type Fright = Extract<Recent, { type: "frightened" }>;

/** The last monster that this seat met, or anyone did for a spectator. It stays until that explorer moves on. */
function useEncounter({ round }: MansionBoard, seatId: string | null, recent: Recent[]): Fright | undefined {
  const held = useRef<{ fright: Fright; round: number }>(undefined);
  for (const event of recent) {
    if (event.type === "moved" && event.seatId === held.current?.fright.seatId) held.current = undefined;
    if (event.type === "frightened" && event.seatId === (seatId ?? event.seatId))
      held.current = { fright: event, round };
  }
  // A replay can jump.
  const age = round - (held.current?.round ?? round);
  return age === 0 || age === 1 ? held.current?.fright : undefined;
}

function Clues({ board, me }: { board: MansionBoard; me: Explorer }): JSX.Element {
  const clues = roomAt(board, me)?.clues;
  if (board.house === null) return <p class="muted">The classic rules give no clues.</p>;
  if (!clues) return <p class="muted">Without a candle you notice nothing here.</p>;
  return (
    <>
      <p>
        <b class="mansion-whispers">{clues.whispers}</b> {clues.whispers === 1 ? "lair" : "lairs"} next door
      </p>
      <p>
        <b class="mansion-draught">{clues.draught ?? `${board.house.draughtRange + 1}+`}</b>{" "}
        {clues.draught === 1 ? "step" : "steps"} to the exit
      </p>
    </>
  );
}

/** The monster of the moment with its greeting, or else the clues of one's own room. */
export function Scene(props: { board: MansionBoard; seatId: string | null; recent: Recent[] }): JSX.Element | null {
  const { board, seatId } = props;
  const fright = useEncounter(board, seatId, props.recent);
  const me = board.players[seatId ?? ""];
  if (fright) {
    // Lifted over the foot of the map, it must not hide the room that it speaks of.
    const lifted = fright.at.row < board.size * 0.6 ? "lifted" : "";
    return (
      <section
        key={fright.key}
        class={`mansion-scene fright appear ${lifted}`}
        aria-label={BESTIARY[fright.kind].title}
      >
        <span class="medallion">
          <Icon name={MONSTER_ICONS[fright.kind]} />
        </span>
        <p>“{fright.greeting}”</p>
      </section>
    );
  }
  if (me?.fate !== "inside") return null;
  return (
    <section class="mansion-scene" aria-label="Your room">
      <span class="medallion">{placeName(me)}</span>
      <div>
        <Clues {...{ board, me }} />
      </div>
    </section>
  );
}
