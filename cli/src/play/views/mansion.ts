import { type Place, distance, placeName } from "#shared/engine/core/place.js";
import { BESTIARY } from "#shared/games/mansion/bestiary.js";
import type { Explorer, MansionBoard, SeenRoom } from "#shared/games/mansion/board.js";
import { cluesInWords } from "#shared/games/mansion/clue-words.js";
import { middleOf } from "#shared/games/mansion/grid.js";
import { MANSION_JUDGE } from "#shared/games/mansion/outlook/index.js";
import { type Line, type Span, gauge, styled } from "#cli/play/lines.js";
import type { Space } from "#cli/play/screen.js";
import { headline } from "./headline.js";
import { mansionControls } from "./mansion-controls.js";
import type { View } from "./view.js";

const MARK_SIGNS = { danger: styled("red", "!"), safe: styled("green", "+"), go: styled("cyan", ">") };
const ROOM_WIDTH = 5;
const MARGINS = 7;
const FEWEST_ROOMS = 5;

export const mansionView: View<MansionBoard> = {
  draw(board, state, seatId, space) {
    const me = board.players[seatId ?? ""];
    const isOver = state.phase === "finished";
    const explorers = Object.entries(board.players).map(([id, explorer], index): Line => {
      return [
        sign(id === seatId, index),
        ` ${explorer.name} `,
        gauge(explorer.courage, Number(state.options.courage)),
        ` courage ${Math.max(0, explorer.courage)}, ${whereabouts(explorer)}`,
      ];
    });
    const clues = me?.fate === "inside" ? board.rooms[me.row]?.[me.col]?.clues : null;
    const key = board.house ? "0-4 whispers  ~N exit N steps off" : ". empty";
    const above: Line[] = [
      [styled("bold", "The haunted mansion"), `  ${isOver ? board.status : hour(board)}`],
      ...headline(state, MANSION_JUDGE.commentary),
    ];
    const below: Line[] = [
      [styled("dim", `${me ? "@ you  " : ""}? unexplored  ${key}  # locked  E exit`)],
      ...explorers,
      ...(clues ? [[cluesInWords(clues)]] : []),
    ];
    const focus = me?.fate === "inside" || isOver ? me : Object.values(board.players).find(isInside);
    const left = { ...space, rows: space.rows - above.length - below.length };
    return [...above, ...map(board, seatId, focus ?? middleOf(board.size), left), ...below];
  },
  commentary: MANSION_JUDGE.commentary,
  fate: (_board, _seatId, won) => (won ? "You escaped!" : null),
  controls: mansionControls,
};

function isInside({ fate }: Explorer): boolean {
  return fate === "inside";
}

function hour({ round, house }: MansionBoard): string {
  if (house === null) return `Round ${round}.`;
  if (round < house.midnight) return `Round ${round}. Midnight comes in round ${house.midnight}.`;
  return `Round ${round}. Past midnight: ${house.dread} courage a round.`;
}

function whereabouts(explorer: Explorer): string {
  if (explorer.score !== undefined) return `escaped, scoring ${explorer.score}`;
  if (!isInside(explorer)) return explorer.fate;
  return `in ${placeName(explorer)}${explorer.dark > 0 ? `, no candle for ${explorer.dark} more` : ""}`;
}

function sign(isMe: boolean, index: number): Span {
  return isMe ? styled("inverse", "@") : styled("yellow", String.fromCharCode(97 + index));
}

/** As much of the mansion as fits, around one room. An edge with more beyond it is dotted. */
function map(board: MansionBoard, seatId: string | null, focus: Place, space: Space): Line[] {
  const rows = stretch(board.size, focus.row, space.rows - 3);
  const cols = stretch(board.size, focus.col, Math.floor((space.columns - MARGINS) / ROOM_WIDTH));
  const wall = (isOuter: boolean): Line => [`   +${(isOuter ? "-" : ".").repeat(cols.length * ROOM_WIDTH + 1)}+`];
  const letters = cols.map((col) => placeName({ row: 0, col }).charAt(0).padEnd(ROOM_WIDTH));
  return [
    [styled("dim", `      ${letters.join("")}`)],
    wall(rows[0] === 0),
    ...rows.map((row): Line => [
      styled("dim", `${row + 1}`.padStart(2)),
      cols[0] === 0 ? " | " : " : ",
      ...cols.flatMap((col) => [visitor(board, seatId, { row, col }), ...contents(board.rooms[row]?.[col])]),
      cols.at(-1) === board.size - 1 ? "|" : ":",
    ]),
    wall(rows.at(-1) === board.size - 1),
  ];
}

function stretch(size: number, around: number, most: number): number[] {
  const length = Math.min(size, Math.max(FEWEST_ROOMS, most));
  const first = Math.max(0, Math.min(size - length, around - Math.floor(length / 2)));
  return Array.from({ length }, (_, index) => first + index);
}

function visitor({ players, marks, rooms }: MansionBoard, seatId: string | null, place: Place): Span {
  const me = players[seatId ?? ""];
  if (me && distance(me, place) === 0) return sign(true, 0);
  const index = Object.values(players).findIndex((other) => isInside(other) && distance(other, place) === 0);
  if (index >= 0) return sign(false, index);
  const mark = marks.find((other) => distance(other, place) === 0);
  if (mark) return MARK_SIGNS[mark.mark];
  const room = rooms[place.row]?.[place.col];
  return room?.lair && !room.monster ? styled("magenta", "*") : " ";
}

function contents(room: SeenRoom | null | undefined): Span[] {
  const draught = room?.clues?.draught ?? null;
  return [symbol(room), styled("cyan", (draught === null ? "" : `~${draught}`).padEnd(ROOM_WIDTH - 2))];
}

function symbol(room: SeenRoom | null | undefined): Span {
  if (!room) return styled("dim", "?");
  if (room.exit) return styled("green", "E");
  if (room.locked) return styled("red", "#");
  if (room.monster) return styled("magenta", BESTIARY[room.monster.kind].letter);
  if (room.snack === "waiting") return styled("yellow", "S");
  if (!room.clues) return ".";
  return room.clues.whispers === 0 ? "0" : styled("yellow", String(room.clues.whispers));
}
