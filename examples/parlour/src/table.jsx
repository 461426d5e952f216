import { useState } from "react";
import { useRoom } from "./use-room.js";

const COLOURS = { "●": "red", "○": "gold", "": "empty" };

function headline({ state: { phase, result, seats, turn, paused }, isMyTurn }) {
  if (phase === "lobby") return "The match starts when two players are ready.";
  if (result) return result.winners.length > 0 ? `${seats[result.winners[0]].name} wins.` : "Nobody wins.";
  if (paused) return "The match is paused.";
  return isMyTurn ? "Your move." : `${seats[turn.seatIds[0]].name} is thinking.`;
}

export function Table({ room }) {
  const { phase, seats, board } = useRoom(room);
  const [refusal, setRefusal] = useState("");
  const send = async (command) => setRefusal((await command).error?.message ?? "");

  function drop(column) {
    // The disc lands at once. Whether it wins is left to the server.
    function predict({ grid, discs }) {
      const cells = grid.findLast((row) => row[column - 1] === "");
      if (cells) cells[column - 1] = discs[room.seatId];
    }
    send(room.act({ event: "drop", payload: { column } }, { predict }));
  }
  const mayDrop = room.isMyTurn && board === room.confirmed.board;

  return (
    <>
      <h2 role="status">{headline(room)}</h2>
      <ul>
        {Object.entries(seats).map(([seatId, { name, ready }]) => (
          <li key={seatId}>
            {board && <i className={COLOURS[board.discs[seatId]]} />} <bdi>{name}</bdi>
            {phase === "lobby" && ready && " is ready"}
          </li>
        ))}
      </ul>
      {phase === "lobby" && seats[room.seatId]?.ready === false && (
        <button onClick={() => send(room.ready())}>Ready</button>
      )}
      {board && (
        <div className="grid">
          {board.grid[0].map((_, at) => {
            const colours = board.grid.map((row) => COLOURS[row[at]]);
            const label = `Column ${at + 1}: ${colours.toReversed().join(", ")}`;
            // The second click of a double click could land in the next turn.
            const press = ({ detail }) => mayDrop && detail < 2 && drop(at + 1);
            return (
              <button key={at} aria-label={label} aria-disabled={!mayDrop} onClick={press}>
                {colours.map((colour, row) => (
                  <i key={row} className={colour} />
                ))}
              </button>
            );
          })}
        </div>
      )}
      <p role="alert">{refusal}</p>
      <nav>
        {phase === "finished" ? (
          <a href={`/play/replay/${room.id}`}>Watch the replay</a>
        ) : (
          <a href={`/play/room/${room.id}`}>Invitation, chat and notifications</a>
        )}
      </nav>
    </>
  );
}
