import type { JSX } from "preact";
import { Button } from "#client/design/index.js";
import { search, startSearch } from "./search.js";

/** For a quick match that is over or has fallen through. While a search runs, its call stands in for this. */
export function SearchAgain({ game }: { game: string }): JSX.Element | null {
  if (search.value) return null;
  return (
    <Button icon="crossed-swords" onClick={() => startSearch(game)}>
      New quick match
    </Button>
  );
}
