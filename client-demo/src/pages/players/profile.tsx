import { KeepOffer } from "#client/common/account/keep-offer.js";
import "./players.css";
import type { JSX } from "preact";
import type { PastMatch, PlayerProfile } from "#sdk/index.js";
import { haltSentence } from "#shared/engine/room/result-words.js";
import { Empty, Panel, PlayerName } from "#client/design/index.js";
import { gameCards, titleOf } from "#client/common/games/registry.js";
import { ChallengeButton } from "#client/common/matchmaking/challenge-button.js";
import { BlockOrReport } from "#client/common/moderation/block-or-report.js";
import { useFetched } from "#client/common/session/fetched.js";
import { me } from "#client/common/session/session.js";
import { savedToken } from "#client/common/session/tokens.js";
import { Waiting } from "#client/common/page/message-screen.js";
import { useTitle } from "#client/common/page/title.js";
import { dayAndTime } from "#client/common/page/time.js";
import { RatingCard } from "./rating-card.js";
import { signed } from "./rating-graph.js";
import { PlayerLink } from "./player-link.js";

const OUTCOMES = {
  win: { word: "Won", look: "good" },
  loss: { word: "Lost", look: "bad" },
  draw: { word: "Drew", look: "muted" },
  halted: { word: "No result", look: "muted" },
};

function MatchRow({ match }: { match: PastMatch }): JSX.Element {
  const halt = haltSentence(match.result);
  const { word, look } = OUTCOMES[halt ? "halted" : match.outcome];
  const when = dayAndTime(match.endedAt);
  const [opponent, ...more] = match.others.filter(({ bot }) => !bot);
  return (
    <li class="past-match">
      <b class={look}>
        {word} {match.ratingChange !== null && <small>{signed(match.ratingChange)}</small>}
      </b>
      <div>
        <p>
          {titleOf(match.game)}
          {match.daily && `, the daily of ${match.daily}`}
          {match.others.map((other, index) => (
            <span key={other.playerId}>
              {index > 0 && ","} {other.side === match.side ? "with" : "vs"} <PlayerLink {...other} />
            </span>
          ))}
        </p>
        <p class="muted small">
          As {match.side} · {when}
        </p>
        {halt && <p class="muted small">{halt}</p>}
      </div>
      <div class="row past-match-actions">
        {opponent && more.length === 0 && (
          <ChallengeButton playerId={opponent.playerId} name={opponent.name} game={match.game} />
        )}
        <a class="button" href={`/replay/${match.roomId}`} aria-label={`Replay of ${when}`}>
          Replay
        </a>
      </div>
    </li>
  );
}

/** `/player/:id`. */
export function Profile({ playerId }: { playerId: string }): JSX.Element {
  const { value, error } = useFetched<PlayerProfile>(`/api/players/${encodeURIComponent(playerId)}`, {
    token: savedToken(),
  });
  useTitle(value?.name ?? "Player");
  if (!value) return <Waiting error={error} />;
  return (
    <div class="narrow-page stack">
      <div class="row spread">
        <h1 class="player-name">
          <PlayerName of={value} />
        </h1>
        <ChallengeButton playerId={playerId} name={value.name} />
      </div>
      {playerId === me.value?.playerId && value.matches.length > 0 && <KeepOffer what="your matches and ratings" />}
      <div class="ratings">
        {gameCards()
          .filter(({ rated }) => rated)
          .map((card) => (
            <RatingCard key={card.id} card={card} rated={value.ratings[card.id]} />
          ))}
      </div>
      <Panel title="Matches" icon="scroll-quill">
        {value.matches.length === 0 && (
          <Empty icon="spider-web">
            {playerId === me.value?.playerId
              ? "No finished matches yet."
              : "No matches to show. Private ones are not listed."}
          </Empty>
        )}
        <ul class="past-matches">
          {value.matches.map((match) => (
            <MatchRow key={match.roomId} match={match} />
          ))}
        </ul>
      </Panel>
      <BlockOrReport people={[value]} always />
    </div>
  );
}
