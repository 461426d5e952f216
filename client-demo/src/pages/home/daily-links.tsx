import type { JSX } from "preact";
import { Icon } from "#client/design/index.js";
import { dailies } from "#client/common/games/registry.js";

/** The way to each game's daily. */
export function DailyLinks(): JSX.Element {
  return (
    <>
      {dailies.value.map(({ game, title }) => (
        <section key={game} class="panel" aria-label={title}>
          <div class="row spread">
            <p>
              <b>{title}.</b> The same for everyone, one try each, and a table of the day.
            </p>
            <a class="button" href={`/daily/${game}`}>
              <Icon name="moon" /> Today's challenge
            </a>
          </div>
        </section>
      ))}
    </>
  );
}
