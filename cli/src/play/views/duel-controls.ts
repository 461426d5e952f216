import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { DuelBoard, DuelPerson, DuelSpell } from "#shared/games/duel/board.js";
import { suits, targetsOf } from "#shared/games/duel/sides.js";
import { describeGift } from "#shared/games/duel/wording.js";
import type { Action } from "#shared/engine/protocol/state.js";
import { type Controls, asked } from "./view.js";

const SUMMARY = "Type learn N, attack N, pass or help.";

export const duelControls: Controls<DuelBoard> = {
  welcome: `Learn spells, and bring the other side's health to 0. ${SUMMARY}`,
  summary: SUMMARY,

  help({ board }) {
    const terms = (board as DuelBoard | null)?.terms;
    const standard = terms && [
      `A spell costs mana, and is then spent until you pass. You gain ${terms.manaPerTurn} mana a turn.`,
      `Passing readies your spells and gives ${terms.restMana} more mana.`,
      `Heroes. ${describeGift("hero", terms)}`,
      `Enemies. ${describeGift("enemy", terms)}`,
      `From round ${terms.duskRound} on, every turn costs health.`,
    ];
    return [
      "Each turn, learn a spell (five at most), attack with one, or pass.",
      ...(standard ?? []),
      "",
      "learn N              learn from the tome, by number or name (l)",
      "attack N [on WHO]    cast a spell, by number or name, at a seat or name (a)",
      "pass                 rest for a turn (p)",
    ];
  },

  understand([verb = "", ...rest], board, seatId) {
    const me = board.people[seatId] as DuelPerson;
    if (["pass", "p", "rest"].includes(verb)) return asked("pass", {});
    if (["attack", "a", "cast"].includes(verb)) return attack(rest, board, seatId);
    if (!["learn", "l"].includes(verb)) return null;
    const found = findSpell(rest.join(" "), learnable(board, me), board.tome, "the tome");
    return found.ok ? asked("learnSpell", { spellId: found.spell.id }) : found;
  },
};

/** The spells of the tome that suit a person's side, less those that they know. */
export function learnable({ tome }: DuelBoard, { side, spells }: DuelPerson): DuelSpell[] {
  return tome.filter((spell) => suits(side, spell) && !spells.some(({ id }) => id === spell.id));
}

function attack(words: string[], board: DuelBoard, seatId: string): Outcome<{ action: Action }> {
  const me = board.people[seatId] as DuelPerson;
  const split = words.findIndex((word) => word === "on" || word === "at" || Object.hasOwn(board.people, word));
  const spellWords = (split < 0 ? words : words.slice(0, split)).join(" ");
  const who = (split < 0 ? [] : words.slice(split)).join(" ").replace(/^(on|at)( |$)/, "");
  const targets = who === "" ? targetsOf(board, seatId) : seatsCalled(who, board);
  const [targetId] = targets;
  if (targets.length !== 1) {
    const seats = Object.keys(board.people).filter((id) => id !== seatId);
    return refuse("INVALID", `Say whom, as in attack 1 on ${seats.at(-1)}. The others are ${seats.join(", ")}.`);
  }
  if (spellWords === "" || me.spells.length === 0) return asked("attack", { targetId });
  const found = findSpell(spellWords, me.spells, me.spells, "your spells");
  return found.ok ? asked("attack", { targetId, spellId: found.spell.id }) : found;
}

function seatsCalled(who: string, { people, order }: DuelBoard): string[] {
  return order.includes(who) ? [who] : order.filter((id) => people[id]?.name.toLowerCase() === who);
}

/** By its number in the list shown, or by the start of its name among `all`. */
function findSpell(words: string, shown: DuelSpell[], all: DuelSpell[], where: string): Outcome<{ spell: DuelSpell }> {
  if (words === "") return refuse("INVALID", `Say which spell of ${where}, by number or name.`);
  const exact = /^\d+$/.test(words)
    ? shown[Number(words) - 1]
    : all.find(({ id, name }) => id === words || name.toLowerCase() === words);
  const [spell, another] = exact ? [exact] : all.filter(({ name }) => name.toLowerCase().startsWith(words));
  if (!spell) return refuse("INVALID", `There is no spell "${words.slice(0, 40)}" in ${where}.`);
  return another ? refuse("INVALID", `That could be ${spell.name} or ${another.name}.`) : { ok: true, spell };
}
