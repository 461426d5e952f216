import {
  type DuelBoard,
  type DuelPerson,
  type DuelSpell,
  duskDamage,
  roundOf,
  sideHealth,
} from "#shared/duel/board.js";
import { describeCondition } from "#shared/duel/wording.js";
import { type Line, gauge, styled } from "../lines.js";
import { duelControls, learnable } from "./duel-controls.js";
import { SIDE_STYLES } from "./side-styles.js";
import type { View } from "./view.js";

export const duelView: View<DuelBoard> = {
  draw(board, state, seatId, space) {
    const me = board.people[seatId ?? ""];
    const health = `Health: heroes ${sideHealth(board, "hero")}, enemies ${sideHealth(board, "enemy")}.`;
    const lines: Line[] = [
      [styled("bold", "Duel"), `  Round ${roundOf(board)}.${dusk(board)}`],
      [`${board.status} ${health}`],
      ...Object.entries(board.people).flatMap(([id, person]) => personLines(board, id, person, id === seatId)),
    ];
    if (state.phase === "finished" || !me || me.health === 0) return lines;
    if (me.spells.length > 0) lines.push([styled("bold", "Your spells"), styled("dim", " (attack N)")]);
    lines.push(...me.spells.map((spell, index) => spellLine(board, spell, index, me.spent.includes(spell.id))));
    const offered = learnable(board, me).map((spell, index) => spellLine(board, spell, index, false));
    if (offered.length > 0) lines.push([styled("bold", "The tome"), styled("dim", " (learn N)")]);
    return [...lines, ...(board.terms === null && space.columns < Infinity ? inPairs(offered) : offered)];
  },
  controls: duelControls,
};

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

function spellLine({ terms }: DuelBoard, spell: DuelSpell, index: number, isSpent: boolean): Line {
  const title = `${index + 1}`.padStart(2) + ` ${spell.name.padEnd(15)} ${`${spell.power}`.padStart(2)} damage`;
  if (terms === null) return [title.padEnd(34)];
  if (isSpent) return [styled("dim", `${title}  spent until you pass`)];
  return [`${title} ${spell.cost} mana`, styled("dim", spell.effect ? `  ${spell.description}` : "")];
}

/** The classic tome is too long for one column. */
function inPairs(lines: Line[]): Line[] {
  const half = Math.ceil(lines.length / 2);
  return lines.slice(0, half).map((line, index) => [...line, ...(lines[half + index] ?? [])]);
}
