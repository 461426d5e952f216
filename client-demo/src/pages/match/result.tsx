import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { KeepOffer } from "#client/common/account/keep-offer.js";
import type { MatchResult, PlayerProfile, Room } from "#sdk/index.js";
import { BOT_LEVELS, outcomeOf } from "#shared/engine/protocol/state.js";
import { haltSentence, hasEveryoneLeft, resultSentence } from "#shared/engine/room/result-words.js";
import { Button, Icon, icon, play, PlayerName } from "#client/design/index.js";
import { soloLevel } from "#client/design/preferences.js";
import type { GameScreens, MatchState } from "#client/common/games/game-ui.js";
import { cardOf, gameCards, titleOf } from "#client/common/games/registry.js";
import { startSolo } from "#client/common/games/start-solo.js";
import { recallLoadout } from "#client/common/lobby/memory.js";
import { signed } from "#client/pages/players/rating-graph.js";
import { SearchAgain } from "#client/common/matchmaking/search-again.js";
import { useFetched } from "#client/common/session/fetched.js";
import { announced, client } from "#client/common/session/session.js";
import { WayBack } from "#client/common/tournaments/way-back.js";
import { navigate } from "#client/common/page/router.js";
import { offerFocus } from "./focus.js";

/** How a finished match went for this page's player. Null for a spectator, and for a draw. */
export function verdictOf(room: Room, screens: GameScreens): { won: boolean; headline: string } | null {
  const { seatId, state } = room;
  const outcome = seatId !== null && state.result !== null && outcomeOf(state.result, seatId);
  if (!outcome || outcome === "draw") return null;
  const won = outcome === "win";
  return { won, headline: screens.verdict?.(state as MatchState, seatId, won) ?? (won ? "Victory" : "Defeat") };
}

function neutralHeadline(result: MatchResult): string {
  if (haltSentence(result)) return result.reason === "aborted" ? "Called off" : "No result";
  return result.winner === null && !hasEveryoneLeft(result) ? "Draw" : "The match is over";
}

function RatingChange({ room }: { room: Room }): JSX.Element {
  // Ratings follow the result by a moment.
  const [known, setKnown] = useState<{ rating: number; change: number }>();
  const { value } = useFetched<PlayerProfile>(`/api/players/${encodeURIComponent(client.playerId)}`, {
    everyMs: known ? undefined : 1000,
    token: client.token,
  });
  useEffect(() => {
    const change = value?.matches.find(({ roomId }) => roomId === room.id)?.ratingChange;
    const rating = value?.ratings[room.state.game]?.rating;
    if (typeof change === "number" && rating !== undefined) setKnown({ rating, change });
  }, [value]);
  return <>{known && ` Your rating is now ${Math.round(known.rating)} (${signed(known.change)}).`}</>;
}

async function playAgain(room: Room, game: string): Promise<void> {
  const answer = await announced(room.rematch(game));
  if (answer.ok) navigate(`/room/${answer.roomId}`);
}

function RematchButton({ room }: { room: Room }): JSX.Element {
  if (room.state.daily) {
    return (
      <a class="button primary" href={`/daily/${room.state.game}`}>
        <Icon name="laurels-trophy" /> Today's table
      </a>
    );
  }
  const offer = room.rematchOffer;
  const game = offer?.game ?? room.state.game;
  const what = game === room.state.game ? "rematch" : `next game: ${titleOf(game)}`;
  return (
    <Button kind="primary" icon="cycle" onClick={() => playAgain(room, game)}>
      {offer ? `${offer.playerId === client.playerId ? "Go to" : "Accept"} the ${what}` : "Rematch"}
    </Button>
  );
}

/** For someone who has beaten a lone bot, the same match against the next level up. */
function StrongerBot({ room }: { room: Room }): JSX.Element | null {
  const { game, options, daily } = room.state;
  const seats = Object.values(room.state.seats);
  const as = room.state.seats[room.seatId ?? ""]?.side ?? "";
  const beaten = seats.find(({ bot, side }) => bot && side !== as);
  const levels = cardOf(game)?.bots ?? BOT_LEVELS;
  const next = beaten?.level && seats.length === 2 && levels[levels.findIndex((level) => level === beaten.level) + 1];
  if (!next || next === "random" || daily) return null;
  const start = async (): Promise<void> => {
    soloLevel.value = next;
    const solo = { as, bots: [beaten.side], options };
    const started = await announced(startSolo({ id: game, solo }, recallLoadout(room.id, as) ?? undefined));
    if (started.ok) navigate(`/room/${started.roomId}`);
  };
  return (
    <Button icon="vintage-robot" onClick={start}>
      Try the {next} bot
    </Button>
  );
}

function OtherGames({ room }: { room: Room }): JSX.Element {
  return (
    <div class="row result-others">
      <span class="muted small">Another game with this group:</span>
      {gameCards()
        .filter(({ id }) => id !== room.state.game)
        .map(({ id, title, icon }) => (
          <Button key={id} icon={icon} label={`${title} with the same group`} onClick={() => playAgain(room, id)}>
            {title}
          </Button>
        ))}
    </div>
  );
}

/** Another player's offer of a rematch, and what became of it. */
function OfferNews({ room }: { room: Room }): JSX.Element | null {
  const latest = useRef(room.rematchOffer);
  const offer = (latest.current = room.rematchOffer ?? latest.current);
  if (!offer || offer.playerId === client.playerId) return null;
  const name = <PlayerName of={offer} />;
  return room.rematchOffer ? <b> {name} wants to play again.</b> : <> {name} has gone, so their offer is withdrawn.</>;
}

export function Result(props: { room: Room; screens: GameScreens; wasRated: boolean }): JSX.Element {
  const { room, screens, wasRated } = props;
  const result = room.state.result as MatchResult;
  const verdict = verdictOf(room, screens);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    offerFocus(heading.current);
    heading.current?.closest("section")?.scrollIntoView({ block: "nearest" });
    if (verdict) play(verdict.won ? "victory" : "defeat");
  }, []);
  const offer = room.rematchOffer;
  const mayPlayAgain = room.seatId !== null && !room.state.tournament;
  const lost = verdict?.won === false;
  return (
    <section class={`panel result appear ${lost ? "lost" : ""}`} aria-label="Result">
      <span class="medallion">
        <Icon name={lost ? icon("tombstone") : result.winner ? icon("laurels-trophy") : icon("scales")} />
      </span>
      <div>
        <h2 ref={heading} tabIndex={-1}>
          {verdict?.headline ?? neutralHeadline(result)}
        </h2>
        <p role="status">
          {resultSentence({ ...room.state, result }, screens.judge?.commentary)}
          {room.seatId !== null && room.state.rated && <RatingChange room={room} />}
          {haltSentence(result)
            ? " It counts for nothing."
            : wasRated && !room.state.rated && " It is not rated, as a player dropped out before their first move."}
          {mayPlayAgain && room.state.rated && room.state.quickMatch && " A rematch is not rated."}
          <OfferNews room={room} />
        </p>
        {room.seatId !== null && room.state.rated && <KeepOffer what="your rating" />}
      </div>
      <div class="row">
        {room.state.tournament && <WayBack room={room} />}
        {mayPlayAgain && <RematchButton room={room} />}
        {room.seatId !== null && room.state.quickMatch && <SearchAgain game={room.state.game} />}
        {verdict?.won && <StrongerBot room={room} />}
        {room.seatId === null && offer && (
          <a class="button primary" href={`/room/${offer.nextRoomId}`}>
            Watch the next match
          </a>
        )}
        <a class="button" href={`/replay/${room.id}`}>
          <Icon name="play-button" /> Replay
        </a>
      </div>
      {mayPlayAgain && !offer && gameCards().length > 1 && <OtherGames room={room} />}
    </section>
  );
}
