import "./offers.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "#client/design/index.js";
import { CallBar } from "#client/common/tournaments/call-bar.js";
import { ChallengeBar } from "./challenge-bar.js";
import { shownChallenges } from "./challenges.js";
import { SearchBar } from "./search-bar.js";

const SHOWN_AT_FIRST = 2;

/** The player's search and challenges, above whichever page they are on. */
export function Offers(): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const challenges = shownChallenges.value;
  return (
    <div class="offers">
      <CallBar />
      <SearchBar />
      {(showsAll ? challenges : challenges.slice(0, SHOWN_AT_FIRST)).map((challenge) => (
        <ChallengeBar key={challenge.challengeId} challenge={challenge} />
      ))}
      {challenges.length > SHOWN_AT_FIRST && (
        <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer challenges" : `Show all ${challenges.length} challenges`}
        </Button>
      )}
    </div>
  );
}
