import type { DuelSpell, DuelTerms, Effect } from "./board.js";
import { describeEffect } from "./wording.js";

type Row = [name: string, cost: number, power: number, effect: Effect | null, evilness: number, icon: string];

const MOST_MANA = 10;

const HERO_SPELLS: Row[] = [
  ["Candle Spark", 1, 13, null, 0.5, "candle-light"],
  ["Matins", 1, 9, { kind: "inspire", amount: 3 }, 0.2, "prayer"],
  ["Holy Water", 2, 8, { kind: "cleanse" }, 0.1, "holy-water"],
  ["Mending Light", 2, 8, { kind: "mend", amount: 7 }, 0.3, "healing"],
  ["Mirror Ward", 2, 11, { kind: "ward", amount: 8, turns: 1 }, 2.5, "shield-reflect"],
  ["Silver Arrow", 3, 17, null, 3.5, "flaming-arrow"],
  ["Vesper Bell", 3, 10, { kind: "silence", amount: 0, turns: 1 }, 4, "ringing-bell"],
  ["Lantern Vigil", 3, 9, { kind: "renew", amount: 3, turns: 3 }, 1, "lantern-flame"],
  ["Second Dawn", 4, 17, { kind: "rekindle" }, 1.5, "sunrise"],
  ["Sun Spear", 5, 21, null, 4.5, "sun-spear"],
  ["Seraph's Wing", 5, 18, { kind: "ward", amount: 12, turns: 1 }, 2, "angel-wings"],
  ["Grail Fire", 6, 14, { kind: "mend", amount: 11 }, 1.2, "holy-grail"],
  ["Thunderclap", 6, 17, { kind: "silence", amount: 0, turns: 1 }, 5.5, "thor-hammer"],
  ["Judgement", 8, 28, null, 6.9, "winged-sword"],
];

const ENEMY_SPELLS: Row[] = [
  ["Raven's Peck", 1, 14, null, 7, "raven"],
  ["Smoulder", 1, 8, { kind: "burn", amount: 3, turns: 3 }, 7.3, "candle-skull"],
  ["Leech", 2, 10, { kind: "drain", amount: 6 }, 7.6, "leeching-worm"],
  ["Mind Sip", 2, 12, { kind: "steal", amount: 1 }, 7.4, "brain-leak"],
  ["Evil Eye", 2, 7, { kind: "doom", amount: 13, turns: 3 }, 8, "bleeding-eye"],
  ["Shadow Blade", 3, 17, null, 7.8, "dripping-blade"],
  ["Grave Grasp", 3, 15, { kind: "bind" }, 8.2, "shadow-grasp"],
  ["Witchfire", 4, 10, { kind: "burn", amount: 4, turns: 3 }, 8.5, "burning-skull"],
  ["Soul Tithe", 4, 13, { kind: "steal", amount: 2 }, 8.7, "evil-hand"],
  ["Vampire's Kiss", 5, 12, { kind: "drain", amount: 9 }, 9, "fangs"],
  ["Black Moon", 5, 20, null, 8.9, "evil-moon"],
  ["Plague Wind", 6, 8, { kind: "burn", amount: 5, turns: 4 }, 9.4, "plague-doctor-profile"],
  ["Death Knell", 6, 8, { kind: "doom", amount: 20, turns: 3 }, 9.7, "voodoo-doll"],
  ["Reaping", 8, 25, null, 10, "grim-reaper"],
];

/** Every spell of the duel, the heroes' first. */
export const SPELLS: readonly DuelSpell[] = [...HERO_SPELLS, ...ENEMY_SPELLS].map(
  ([name, cost, power, effect, evilness, icon]) => {
    const id = name.toLowerCase().replaceAll("'", "").replaceAll(" ", "-");
    Object.freeze(effect);
    return Object.freeze({ id, name, power, evilness, cost, effect, description: describeEffect(effect), icon });
  },
);

/** The same spells under the classic rules, where nothing has a cost or a side effect. */
export const CLASSIC_SPELLS: readonly DuelSpell[] = SPELLS.map(classicSpell);

export function classicSpell(spell: DuelSpell): DuelSpell {
  return Object.freeze({ ...spell, cost: 0, effect: null, description: describeEffect(null) });
}

/** What a spell with no side effect costs, in line with those above: a mana for every 2 power over 11. */
export function costOf(power: number): number {
  return Math.min(MOST_MANA, Math.max(1, Math.round((power - 11) / 2)));
}

/**
 * How a standard duel is set up. On top of `mana`, whoever moves second gets `amendsMana`. Heroes' spells gain more from
 * company than enemies' do, so against a team of heroes each enemy but the first gets `teamMana`.
 */
export const OPENING = { mana: 1, amendsMana: 3, teamMana: 1, faceUpPerSide: 3 };

/** The numbers of a standard duel. With more health dusk falls later, up to a point, and bites harder. */
export function standardTerms(fullHealth: number): DuelTerms {
  return {
    mostMana: MOST_MANA,
    manaPerTurn: 2,
    restMana: 1,
    prayerHealth: 3,
    bloodPrice: 3,
    duskRound: Math.min(80, Math.max(20, Math.ceil(fullHealth / 5))),
    duskStep: Math.ceil(fullHealth / 50),
  };
}
