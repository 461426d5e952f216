import "./bracket.css";
import type { JSX } from "preact";
import type { Tournament, TournamentBoard } from "#sdk/index.js";
import { MOST_KNOCKOUT_MATCHES } from "#shared/engine/protocol/tournaments.js";
import { Panel, PlayerName, inReadingOrder, percent } from "#client/design/index.js";
import { client } from "#client/common/session/session.js";
import { isProjector } from "#client/common/tournaments/round-calls.js";
import { inHalves, knockoutRound } from "#client/common/tournaments/words.js";
import { chancesOf, noteOf } from "./boards.js";
import { InTurn } from "./in-turn.js";

/** So many of the last rounds are drawn as a tree. Earlier ones are too long for that. */
const TREE_ROUNDS = 4;

interface SlotProps {
  tournament: Tournament;
  round: number;
  slot: number;
}

function boardsIn({ tournament, round, slot }: SlotProps): TournamentBoard[] {
  return tournament.rounds[round - 1]?.filter((board) => board.slot === slot) ?? [];
}

/** Its two lines, from the top. One is empty until someone comes through to it. */
function playersIn({ tournament, round, slot }: SlotProps): (string | undefined)[] {
  const own = boardsIn({ tournament, round, slot })[0]?.playerIds ?? [];
  if (round === 1) {
    const seedOf = (id: string): number => tournament.standings.find(({ playerId }) => playerId === id)?.seed ?? 0;
    const [first, second] = [...own].sort((one, other) => seedOf(one) - seedOf(other));
    return [first, second];
  }
  return [2 * slot, 2 * slot + 1].map(
    (from) => boardsIn({ tournament, round: round - 1, slot: from }).at(-1)?.winnerId,
  );
}

function outcomeOf(tournament: Tournament, boards: TournamentBoard[], board: TournamentBoard): string {
  const { points, winnerId, ending } = board;
  if (points && points[0] === points[1]) return winnerId ? "The higher seed goes through" : "Both are out";
  const again = boards.length > 1 && !ending ? `Match ${boards.length} of at most ${MOST_KNOCKOUT_MATCHES}. ` : "";
  return again + noteOf({ tournament, board });
}

function Slot(props: SlotProps): JSX.Element {
  const { tournament, round } = props;
  const boards = boardsIn(props);
  const board = boards.at(-1);
  const chances = board ? chancesOf({ tournament, board }) : [];
  const isToCome = round > tournament.round && tournament.phase === "playing";
  const lines = playersIn(props).map((playerId = "", line) => {
    const row = tournament.standings.find((one) => one.playerId === playerId);
    const scores = boards.flatMap(({ roomId, playerIds, points }) =>
      roomId ? (points?.[playerIds.indexOf(playerId)] ?? []) : [],
    );
    const chance = chances[board?.playerIds.indexOf(playerId) ?? -1];
    const look = board?.winnerId === playerId ? "through" : board?.points || !row ? "muted" : "";
    return (
      <p key={line} class={`bracket-line ${look} ${playerId === client.playerId && !isProjector.value ? "own" : ""}`}>
        <span class="muted small">{row?.seed}</span>
        <span>{row ? <PlayerName of={row} /> : isToCome ? "To be decided" : board ? "Bye" : "Nobody"}</span>
        <b>{row && [...scores.map(inHalves), ...(chance === undefined ? [] : [percent(chance)])].join(" ")}</b>
        {look === "through" && <span class="sr-only">goes through</span>}
      </p>
    );
  });
  if (!board?.roomId) return <div class="tournament-board">{lines}</div>;
  return (
    <a
      class={`tournament-board ${board.points ? "" : "live"}`}
      href={`/${board.points ? "replay" : "room"}/${board.roomId}`}
    >
      {lines}
      <p class="board-note small">
        <span class="muted">{inReadingOrder(outcomeOf(tournament, boards, board))}</span>
        <b>{board.points ? "Replay" : "Watch"}</b>
      </p>
    </a>
  );
}

/** A knockout's rounds: side by side as a tree, and on a phone one under another. */
export function Bracket({ tournament }: { tournament: Tournament }): JSX.Element {
  const count = Math.ceil(Math.log2(tournament.entrants));
  const rounds = Array.from({ length: count }, (_, at) => at + 1);
  const [early, tree] = [rounds.slice(0, -TREE_ROUNDS), rounds.slice(-TREE_ROUNDS)];
  const isEarly = early.includes(tournament.round);
  const slotsOf = (round: number): JSX.Element[] =>
    Array.from({ length: 2 ** (count - round) }, (_, slot) => (
      <li key={slot}>
        <Slot {...{ tournament, round, slot }} />
      </li>
    ));
  return (
    <Panel title="Bracket" icon="crossed-swords">
      <InTurn label="The whole bracket">
        {early
          .filter((round) => (isProjector.value ? round === tournament.round : round <= tournament.round))
          .map((round) => (
            <details key={round} class="bracket-early" open={round === tournament.round}>
              <summary>{knockoutRound(round, count)}</summary>
              <ol class="boards">{slotsOf(round)}</ol>
            </details>
          ))}
        {!(isEarly && isProjector.value) && (
          <div class={`bracket ${tree.length === TREE_ROUNDS ? "tall" : ""}`}>
            {tree.map((round) => (
              <div key={round}>
                <h3 class={round === tournament.round ? "" : "muted"}>{knockoutRound(round, count)}</h3>
                <ol class="bracket-slots">{slotsOf(round)}</ol>
              </div>
            ))}
          </div>
        )}
      </InTurn>
    </Panel>
  );
}
