import type { JSX } from "preact";
import { BESTIARY, MONSTER_KINDS } from "#shared/games/mansion/bestiary.js";
import { POINTS_A_ROUND, SNACK_COURAGE } from "#shared/games/mansion/board.js";
import { Icon } from "#client/design/index.js";
import { MONSTER_ICONS } from "./pictures.js";

export function Rules(): JSX.Element {
  return (
    <div class="prose">
      <p>
        Find the exit before your courage runs out. Each round, everyone takes one step. The exit is in a room along the
        outer wall, unless the host drew the floorplan, and there is always a way to it that meets no monster. If anyone
        escapes, the explorers win.
      </p>
      <h3>Clues</h3>
      <p>
        <b class="mansion-whispers">2</b> Whispers count the monsters' lairs to the left, right, above and below. Next
        to a room with none, every room is safe, and the map dots it.
      </p>
      <p>
        <b class="mansion-draught">3</b> A draught tells how many steps away the exit is, with nothing in the way. Far
        from the exit the air is still, which rules out every room nearby.
      </p>
      <h3>Wrong guesses</h3>
      <p>
        Walk into a lair that nobody has seen, and the house stirs: midnight comes many rounds sooner, or if it has
        come, costs more. You need never guess. Unless the host drew the floorplan, the whispers prove a way out: once
        you can place all the lairs that a room hears, its other neighbours are safe.
      </p>
      <p>Friends share the map, so split up: you find the draught sooner, and each wrong guess costs less.</p>
      <h3>Courage</h3>
      <p>
        <Icon name="cookie" /> A Scooby Snack gives {SNACK_COURAGE} courage to the first one in. A monster takes its
        fright each time that you enter. From midnight on every round costs courage, and half as much if you share your
        room. An escape scores its courage, and {POINTS_A_ROUND} for each round left before midnight.
      </p>
      <ul class="mansion-bestiary">
        {MONSTER_KINDS.map((kind) => (
          <li key={kind}>
            <span class="medallion">
              <Icon name={MONSTER_ICONS[kind]} />
            </span>
            <p>
              <b>
                {BESTIARY[kind].title}, −{BESTIARY[kind].fright}.
              </b>{" "}
              {BESTIARY[kind].haunt}
            </p>
          </li>
        ))}
      </ul>
      <h3>Controls</h3>
      <p>
        Move with the arrow keys, WASD or the four buttons, or choose a room on the map to take a step towards it. To
        leave a mark, press 1, 2 or 3 or its button, then choose a room: by pointer, or with the arrow keys and Enter.
      </p>
      <p>The classic rules have no clues and no midnight.</p>
    </div>
  );
}
