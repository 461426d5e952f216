import type { JSX } from "preact";
import { type Place, distance } from "#shared/engine/core/place.js";
import type { MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
import { MARK_LOOKS, MONSTER_ICONS } from "./pictures.js";
import { isPlainlySafe, roomAt } from "./reading.js";

function Contents({ room }: { room: SeenRoom }): JSX.Element {
  const { monster, clues } = room;
  const isPictured = room.exit || monster !== null || room.snack === "waiting";
  return (
    <>
      {room.exit && <Icon name="exit-door" class="mansion-exit" />}
      {room.snack === "waiting" && <Icon name="cookie" class="mansion-snack" />}
      {monster && <Icon key={monster.name} name={MONSTER_ICONS[monster.kind]} class="mansion-monster appear" />}
      {room.lair && !monster && <Icon name="spider-web" class="mansion-web" />}
      {room.locked && (
        <span class="mansion-doors">
          <Icon name="padlock" />
        </span>
      )}
      {clues && clues.whispers > 0 && <b class={`mansion-whispers ${isPictured ? "aside" : ""}`}>{clues.whispers}</b>}
      {clues?.draught && <b class="mansion-draught">{clues.draught}</b>}
    </>
  );
}

/** The picture of one room. Its words come from `describeRoom`. */
export function Tile({ board, place }: { board: MansionBoard; place: Place }): JSX.Element {
  const room = roomAt(board, place);
  const mark = board.marks.find((other) => distance(other, place) === 0)?.mark;
  let look = isPlainlySafe(board, place) ? "dark safe" : "dark";
  if (room)
    look = `${room.explored ? "lit" : "revealed"} ${room.monster ? "haunted" : ""} ${room.exit ? "way-out" : ""}`;
  return (
    <span class={`mansion-tile ${look}`} aria-hidden="true">
      {room && <Contents room={room} />}
      {mark && <Icon key={mark} name={MARK_LOOKS[mark].icon} class={`mansion-mark ${mark} ${room ? "aside" : ""}`} />}
    </span>
  );
}
