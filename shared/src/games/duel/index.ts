export type { Outcome, Refusal } from "#shared/engine/core/outcome.js";
export { Battle } from "./battle.js";
export type { Condition, DuelBoard, DuelPerson, DuelRules, DuelSide, DuelSpell, DuelTerms, Effect } from "./board.js";
export { SPELLS } from "./catalogue.js";
export { Enemy } from "./enemy.js";
export { Hero } from "./hero.js";
export { type AttackCode, type AttackOutcome, type LearnCode, type LearnOutcome, Person } from "./person.js";
export { type Preview, previewAction } from "./preview.js";
export { Spell } from "./spell.js";
