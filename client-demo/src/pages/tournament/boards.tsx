import type { JSX } from "preact";
import type { Tournament, TournamentBoard } from "#sdk/index.js";
import { Panel, PlayerName, SelectField, colourOf, inReadingOrder, percent } from "#client/design/index.js";
import { PAUSE_CAUSES } from "#client/common/room/pause-causes.js";
import { inHalves } from "#client/common/tournaments/words.js";
import { InTurn } from "./in-turn.js";

const ENDINGS = { played: "Finished", forfeit: "By forfeit", bye: "Bye", void: "No result" };

interface BoardProps {
  tournament: Tournament;
  board: TournamentBoard;
}

/** Each player's chance to win, if the game gives one for their seat or their side. */
export function chancesOf({ tournament: { sides }, board: { live } }: BoardProps): number[] {
  const chances = live?.phase === "playing" ? live.outlook?.chances : undefined;
  const found = sides.flatMap((side, at) => chances?.[live?.seatIds[at] ?? ""] ?? chances?.[side] ?? []);
  return found.length === 2 ? found : [];
}

/** A game's own sentence speaks of sides, and here people look for names. */
export function noteOf({ tournament: { sides, standings }, board: { ending, live, playerIds } }: BoardProps): string {
  if (ending) return ENDINGS[ending];
  if (live?.paused) return `Paused: ${PAUSE_CAUSES[live.paused.reason]}`;
  if (live?.phase === "lobby") return "Waiting for the players";
  if (!live?.outlook) return "Under way";
  const { leader, message } = live.outlook;
  const leaders = playerIds.filter((_, at) => leader === sides[at] || leader === live.seatIds[at]);
  const name = leaders.length === 1 && standings.find(({ playerId }) => playerId === leaders[0])?.name;
  return name && live.phase === "playing" ? `${name} is winning` : message;
}

function Board({ tournament, board }: BoardProps): JSX.Element {
  const { roomId, playerIds, points } = board;
  const chances = chancesOf({ tournament, board });
  const players = playerIds.map((playerId, at) => {
    const [scored, chance] = [points?.[at], chances[at]];
    return (
      <p key={playerId} class={`board-player ${colourOf(tournament.sides[at] ?? "", at)} ${scored === 1 ? "won" : ""}`}>
        <PlayerName of={tournament.standings.find((row) => row.playerId === playerId) ?? { name: "" }} />
        <b>{scored === undefined ? chance !== undefined && percent(chance) : inHalves(scored)}</b>
        {chance !== undefined && <span class="board-chance" style={{ width: percent(chance) }} />}
      </p>
    );
  });
  const content = (
    <>
      {players}
      <p class="board-note small">
        <span class="muted">{inReadingOrder(noteOf({ tournament, board }))}</span>
        {roomId && <b>{points ? "Replay" : "Watch"}</b>}
      </p>
    </>
  );
  if (roomId === null) return <div class="tournament-board bye">{content}</div>;
  return (
    <a class="tournament-board" href={`/${points ? "replay" : "room"}/${roomId}`}>
      {content}
    </a>
  );
}

interface BoardsProps {
  tournament: Tournament;
  round: number;
  setRound(round: number | "latest"): void;
}

export function Boards({ tournament, round, setRound }: BoardsProps): JSX.Element {
  const choice = tournament.round > 1 && (
    <SelectField<number>
      label="Round"
      choices={tournament.rounds.map((_, at) => [at + 1, String(at + 1)] as const)}
      value={round}
      onChange={(chosen) => setRound(chosen === tournament.round ? "latest" : chosen)}
    />
  );
  return (
    <Panel title="Boards" icon="crossed-swords" class="tournament-boards" aside={choice}>
      <InTurn label="All boards">
        <ol class="boards">
          {tournament.rounds[round - 1]?.map((board) => (
            <li key={board.roomId ?? board.playerIds[0]}>
              <Board {...{ tournament, board }} />
            </li>
          ))}
        </ol>
      </InTurn>
    </Panel>
  );
}
