import type { JSX } from "preact";
import { placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { Explorer, MansionBoard, MansionEvent } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
import { MONSTER_ICONS } from "./pictures.js";
import { roomAt } from "./reading.js";

type Fright = Extract<MansionEvent, { type: "frightened" }>;

/**
 * The last monster that this seat met, or anyone did for a spectator. It stays until that explorer moves on, or until
 * someone else has moved twice.
 */
function encounterIn(past: MansionEvent[], seatId: string | null): Fright | undefined {
  const at = past.findLastIndex((event) => event.type === "frightened" && event.seatId === (seatId ?? event.seatId));
  const fright = past[at] as Fright | undefined;
  if (!fright) return undefined;
  const movers = [fright.seatId, ...past.slice(at).flatMap((event) => (event.type === "moved" ? event.seatId : []))];
  return new Set(movers).size === movers.length ? fright : undefined;
}

function Clues({ board, me }: { board: MansionBoard; me: Explorer }): JSX.Element {
  const clues = roomAt(board, me)?.clues;
  if (board.house === null) return <p class="muted">The classic rules give no clues.</p>;
  if (!roomAt(board, me)) return <p class="muted">You step into the dark…</p>;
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
export function Scene(props: { board: MansionBoard; seatId: string | null; past: MansionEvent[] }): JSX.Element | null {
  const { board, seatId } = props;
  const fright = encounterIn(props.past, seatId);
  const me = board.players[seatId ?? ""];
  if (fright) {
    return (
      <section key={fright.greeting} class="mansion-scene fright appear" aria-label={BESTIARY[fright.kind].title}>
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
