import {
  type DuelBoard,
  type DuelPerson,
  type DuelSpell,
  duskDamage,
  roundOf,
  sideHealth,
} from "#shared/games/duel/board.js";
import { DUEL_JUDGE } from "#shared/games/duel/outlook/index.js";
import { MOST_SPELLS } from "#shared/games/duel/person.js";
import { describeCondition } from "#shared/games/duel/wording.js";
import { type Line, gauge, styled, wrapped } from "#cli/play/lines.js";
import type { Space } from "#cli/play/screen.js";
import { duelControls, learnable } from "./duel-controls.js";
import { headline } from "./headline.js";
import { type View, SIDE_STYLES } from "./view.js";

export const duelView: View<DuelBoard> = {
  draw(board, state, seatId, space) {
    const health = `Health: heroes ${sideHealth(board, "hero")}, enemies ${sideHealth(board, "enemy")}.`;
    const above: Line[] = [
      [styled("bold", "Duel"), `  Round ${roundOf(board)}.${dusk(board)}`],
      ...headline(state, DUEL_JUDGE.commentary),
    ];
    const totals: Line = [health, state.result ? "" : styled("dim", ` Head count: ${board.status}`)];
    const me = board.people[seatId ?? ""];
    const below = state.phase === "playing" && me?.health ? choices(board, me, space) : [];
    const people = Object.entries(board.people);
    const inFull = people.flatMap(([id, person]) => personLines(board, id, person, id === seatId));
    const fits = (lines: Line[]): boolean => lines.flatMap((line) => wrapped(line, space.columns)).length <= space.rows;
    const whole = [...above, totals, ...inFull, ...below];
    if (fits(whole) || people.length === 2) return whole;
    const rest = [...inPairs(people.map(([id, person]) => inBrief(board, id, person, id === seatId))), ...below];
    // The totals go first, since they can be read off the list of people.
    return fits([...above, totals, ...rest]) ? [...above, totals, ...rest] : [...above, ...rest];
  },
  commentary: DUEL_JUDGE.commentary,
  fate({ people }, seatId, won) {
    if (people[seatId]?.side !== "neutral") return null;
    return won ? "You survived!" : "You fell.";
  },
  controls: duelControls,
};

function choices(board: DuelBoard, me: DuelPerson, { columns }: Space): Line[] {
  const known = me.spells.map((spell, index) => spellLine(board, spell, index, me.spent.includes(spell.id)));
  const tome = known.length === MOST_SPELLS ? [] : learnable(board, me);
  const offered = tome.map((spell, index) => spellLine(board, spell, index, false));
  const headed = (title: string, command: string, lines: Line[]): Line[] =>
    lines.length === 0 ? [] : [[styled("bold", title), styled("dim", ` (${command} N)`)], ...lines];
  const inTwoColumns = board.terms === null && columns < Infinity;
  return [
    ...headed("Your spells", "attack", inTwoColumns ? inPairs(known) : known),
    ...headed("The tome", "learn", inTwoColumns ? inPairs(offered) : offered),
  ];
}

function dusk(board: DuelBoard): string {
  if (board.terms === null) return "";
  const damage = duskDamage(board.terms, roundOf(board));
  return damage > 0 ? ` Dusk: each turn costs ${damage} health.` : ` Dusk falls in round ${board.terms.duskRound}.`;
}

function personLines(board: DuelBoard, id: string, person: DuelPerson, isMe: boolean): Line[] {
  const mana = board.terms === null ? "" : `, mana ${person.mana}`;
  const figures = person.health === 0 ? " dead" : ` health ${person.health}${mana}`;
  const spells = person.spells.map(
    ({ id, name, power }) => `${name} ${power}${person.spent.includes(id) ? " (spent)" : ""}`,
  );
  const notes = [
    ...person.conditions.map(describeCondition),
    ...(isMe || spells.length === 0 ? [] : [spells.join(", ")]),
  ];
  return [
    [
      styled(SIDE_STYLES[person.side], id.padEnd(9)),
      gauge(person.health, board.fullHealth),
      ` ${person.name}${isMe ? " (you)" : ""}:${figures}`,
    ],
    ...(person.health > 0 && notes.length > 0 ? [[styled("dim", `         ${notes.join(". ")}`)]] : []),
  ];
}

/** Half a line, for a crowd that would not fit otherwise. */
function inBrief({ terms }: DuelBoard, id: string, person: DuelPerson, isMe: boolean): Line {
  const figures = person.health === 0 ? "dead" : `${person.health}${terms === null ? "" : `, mana ${person.mana}`}`;
  const conditions = new Set(person.conditions.map(({ kind }) => kind));
  const text = [`${isMe ? "(you)" : person.name.slice(0, 10)}:`, figures, ...conditions].join(" ");
  return [styled(SIDE_STYLES[person.side], id.padEnd(9)), text.slice(0, 29).padEnd(30)];
}

function spellLine({ terms }: DuelBoard, spell: DuelSpell, index: number, isSpent: boolean): Line {
  const title = `${index + 1}`.padStart(2) + ` ${spell.name.padEnd(15)} ${`${spell.power}`.padStart(2)} damage`;
  if (terms === null) return [title.padEnd(34)];
  if (isSpent) return [styled("dim", `${title}  spent until you pass`)];
  return [`${title} ${spell.cost} mana`, styled("dim", spell.effect ? `  ${spell.description}` : "")];
}

function inPairs(lines: Line[]): Line[] {
  const half = Math.ceil(lines.length / 2);
  return lines.slice(0, half).map((line, index) => [...line, ...(lines[half + index] ?? [])]);
}
