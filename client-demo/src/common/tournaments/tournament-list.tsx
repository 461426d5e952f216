import "#client/design/room-rows.css";
import type { JSX } from "preact";
import type { TournamentSummary } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { Empty, Icon, Loading } from "#client/design/index.js";
import { titleOf } from "#client/common/games/registry.js";
import { useFetched } from "#client/common/session/fetched.js";
import { client, me } from "#client/common/session/session.js";
import { dayAndTime } from "#client/common/page/time.js";
import { FORMATS, stageOf } from "./words.js";

type Listed = { tournaments: TournamentSummary[] };

const VERBS = { lobby: "Enter", playing: "Watch", finished: "Results" };

function Row({ tournament, isMine }: { tournament: TournamentSummary; isMine: boolean }): JSX.Element {
  const { tournamentId, name, game, format, phase, entrants, startsAt } = tournament;
  const stage = phase === "lobby" && startsAt !== null ? `Starts ${dayAndTime(startsAt)}` : stageOf(tournament);
  return (
    <li>
      <a class="room-link" href={`/tournament/${tournamentId}`}>
        <span class="medallion">
          <Icon name="trophy-cup" />
        </span>
        <p>
          <b>
            <bdi>{name}</bdi>
          </b>{" "}
          {isMine && <span class="tag">Yours</span>}
          <span class="room-link-players muted small">
            {[titleOf(game), FORMATS[format], counted(entrants, "entrant"), stage].join(" · ")}
          </span>
        </p>
        <span class="room-link-verb">{isMine && phase !== "finished" ? "Open" : VERBS[phase]}</span>
      </a>
    </li>
  );
}

function Rows({ most }: { most: number }): JSX.Element {
  const mine = useFetched<Listed>("/api/me/tournaments", { token: client.token });
  const listed = useFetched<Listed>("/api/tournaments", { token: client.token });
  const error = mine.error ?? listed.error;
  if (!mine.value || !listed.value) return error ? <Empty icon="unplugged">{error.message}</Empty> : <Loading />;
  const own = mine.value.tournaments;
  const isMine = ({ tournamentId }: TournamentSummary): boolean => own.some((one) => one.tournamentId === tournamentId);
  const all = [
    ...own.filter(({ phase }) => phase !== "finished"),
    ...listed.value.tournaments.filter((one) => !isMine(one)),
    ...own.filter(({ phase }) => phase === "finished"),
  ];
  if (all.length === 0) return <Empty icon="spider-web">No public tournament is on just now.</Empty>;
  return (
    <ul class="room-list">
      {all.slice(0, most).map((tournament) => (
        <Row key={tournament.tournamentId} tournament={tournament} isMine={isMine(tournament)} />
      ))}
    </ul>
  );
}

/** The player's own tournaments, then the public ones, and last those that they have finished. */
export function TournamentList({ most = Infinity }: { most?: number }): JSX.Element {
  return me.value ? <Rows most={most} /> : <Loading />;
}
