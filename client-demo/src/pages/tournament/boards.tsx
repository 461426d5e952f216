import type { JSX } from "preact";
import type { Tournament, TournamentBoard } from "#sdk/index.js";
import { Panel, PlayerName, SelectField, colourOf, inReadingOrder, percent } from "#client/design/index.js";
import { inHalves } from "#client/common/tournaments/words.js";

const ENDINGS = { played: "Finished", forfeit: "By forfeit", bye: "Bye", void: "No result" };

interface BoardProps {
  tournament: Tournament;
  board: TournamentBoard;
}

/** Each player's chance to win, if the game gives one for their seat or their side. */
function chancesOf({ tournament: { sides }, board: { live } }: BoardProps): number[] {
  const chances = live?.phase === "playing" ? live.outlook?.chances : undefined;
  const found = sides.flatMap((side, at) => chances?.[live?.seatIds[at] ?? ""] ?? chances?.[side] ?? []);
  return found.length === 2 ? found : [];
}

function noteOf({ ending, live }: TournamentBoard): string {
  if (ending) return ENDINGS[ending];
  return live?.phase === "lobby" ? "Waiting for the players" : (live?.outlook?.message ?? "Under way");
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
        <span class="muted">{inReadingOrder(noteOf(board))}</span>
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
      <ol class="boards">
        {tournament.rounds[round - 1]?.map((board) => (
          <li key={board.roomId ?? board.playerIds[0]}>
            <Board {...{ tournament, board }} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
