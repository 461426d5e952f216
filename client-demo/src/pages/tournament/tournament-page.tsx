import "./tournament.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Tournament } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Icon } from "#client/design/index.js";
import { titleOf } from "#client/common/games/registry.js";
import { clockInWords } from "#client/common/games/clock-choices.js";
import { Countdown } from "#client/common/page/countdown.js";
import { MessageScreen, Waiting } from "#client/common/page/message-screen.js";
import { useTitle } from "#client/common/page/title.js";
import { isProjector } from "#client/common/tournaments/round-calls.js";
import { FORMATS, stageOf } from "#client/common/tournaments/words.js";
import { Boards } from "./boards.js";
import { Bracket } from "./bracket.js";
import { Downloads } from "./downloads.js";
import { Entry } from "./entry.js";
import { useTournament } from "./follow-tournament.js";
import { Entrants, Invitation, SmallInvitation } from "./gathering.js";
import { Podium } from "./podium.js";
import { Standings } from "./standings.js";

function Heading({ tournament }: { tournament: Tournament }): JSX.Element {
  const { tournamentId, name, game, format, phase, totalRounds, options } = tournament;
  useTitle(`${name} · ${stageOf(tournament)}`);
  const facts = [titleOf(game), FORMATS[format], clockInWords(game, options)];
  // With nobody to pair yet, an automatic count of rounds is 1, which is not what will be played.
  const isCounted = totalRounds > (tournament.entrants < 2 ? 1 : 0);
  if (phase !== "playing" && isCounted) facts.push(counted(totalRounds, "round"));
  if (options.seeded) facts.push("Chosen seed");
  return (
    <div class="row spread">
      <div class="tournament-title">
        <h1>
          <Icon name="trophy-cup" /> <bdi>{name}</bdi>
        </h1>
        <p class="muted">
          <b role="status">{stageOf(tournament)}</b> · {facts.join(" · ")}
        </p>
      </div>
      {isProjector.value && phase !== "lobby" && <SmallInvitation tournament={tournament} />}
      <a
        class="button quiet projector-switch"
        href={`/tournament/${tournamentId}${isProjector.value ? "" : "?projector"}`}
      >
        <Icon name="film-projector" /> {isProjector.value ? "Leave the projector view" : "Projector view"}
      </a>
    </div>
  );
}

/** `/tournament/:id`, from its entries to its podium. With `?projector` it is larger, and only shows. */
export function TournamentPage({ tournamentId }: { tournamentId: string }): JSX.Element {
  const [round, setRound] = useState<number | "latest">("latest");
  const { tournament, error, act } = useTournament(tournamentId, round);
  if (error?.code === "TOURNAMENT_NOT_FOUND") {
    return (
      <MessageScreen icon="wooden-door" title="No such tournament">
        It has expired or a moderator has removed it, or its link is cut short.
      </MessageScreen>
    );
  }
  if (!tournament) return <Waiting error={error} />;
  const { phase, format, heldUp, nextRoundAt } = tournament;
  if (phase === "finished" && tournament.round === 0) {
    return (
      <MessageScreen icon="wooden-door" title="Called off">
        <bdi>{tournament.name}</bdi> ended before its first round. Its maker called it off, or too few came in time.
      </MessageScreen>
    );
  }
  return (
    <div class={`stack tournament ${isProjector.value ? "projector" : ""}`}>
      <Heading tournament={tournament} />
      {heldUp && (
        <p class="panel bad" role="status">
          The tournament is held up. {heldUp}
        </p>
      )}
      {nextRoundAt !== null && (
        <p class="panel tournament-break">
          <span>
            A break. Round {tournament.round + 1} begins in <Countdown deadline={nextRoundAt} />
          </span>
        </p>
      )}
      {phase === "finished" && <Podium tournament={tournament} />}
      {phase !== "finished" && !isProjector.value && <Entry {...{ tournament, act }} />}
      {phase === "lobby" ? (
        <div class="tournament-columns">
          <Invitation tournament={tournament} />
          <Entrants {...{ tournament, act }} />
        </div>
      ) : format === "knockout" ? (
        <div class="tournament-columns knockout">
          <Bracket tournament={tournament} />
          {!isProjector.value && <Standings {...{ tournament, act }} />}
        </div>
      ) : (
        <div class="tournament-columns">
          <Standings {...{ tournament, act }} />
          <Boards {...{ tournament, setRound }} round={round === "latest" ? tournament.round : round} />
        </div>
      )}
      {phase !== "lobby" && !isProjector.value && <Downloads tournament={tournament} />}
    </div>
  );
}
