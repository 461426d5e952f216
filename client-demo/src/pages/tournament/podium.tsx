import type { JSX } from "preact";
import type { Tournament } from "#sdk/index.js";
import { Icon, PlayerName } from "#client/design/index.js";
import { inHalves } from "#client/common/tournaments/words.js";

const PLACES = ["1st", "2nd", "3rd"];
const MOST_ON_A_STEP = 4;

/** Those who share a place share its step, and the place below is then empty. */
export function Podium({ tournament: { format, standings } }: { tournament: Tournament }): JSX.Element {
  return (
    <ol class="podium appear" aria-label="Podium">
      {PLACES.map((place, at) => {
        const rows = standings.filter(({ rank }) => rank === at + 1);
        const points = rows[0]?.points;
        if (points === undefined) return null;
        return (
          <li key={place} class={`podium-${place}`}>
            {at === 0 && <Icon name="laurels-trophy" />}
            {rows.slice(0, MOST_ON_A_STEP).map((row) => (
              <p key={row.playerId} class="podium-name">
                <PlayerName of={row} />
              </p>
            ))}
            {rows.length > MOST_ON_A_STEP && <p>and {rows.length - MOST_ON_A_STEP} more</p>}
            <p class="podium-step">
              <b>{place}</b>{" "}
              {format !== "knockout" && `${inHalves(points)} ${points > 0 && points <= 1 ? "point" : "points"}`}
            </p>
          </li>
        );
      })}
    </ol>
  );
}
