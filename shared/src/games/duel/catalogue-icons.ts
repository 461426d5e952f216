import { sideOfSpell } from "./sides.js";

const BY_WORD: [RegExp, icon: string][] = [
  [/snow|blizzard|winter|hail/i, "snowflake-1"],
  [/\bic[eiy]|frost|freez|froz|cold|chill|glaci/i, "ice-bolt"],
  [/fire|flam|burn|blaz|ember|inferno|scorch|lava/i, "fireball"],
  [/lightning|thunder|storm|shock|spark|zap/i, "lightning-trio"],
  [/water|wave|tide|flood|\brain|\bsea\b/i, "wave-crest"],
  [/wind|gust|gale|tornado/i, "tornado"],
  [/stone|rock|earth|quake/i, "stone-block"],
  [/poison|venom|toxi|acid|plague/i, "poison-bottle"],
  [/thorn|vine\b|root|leaf/i, "thorny-vine"],
  [/moon|night|dark|shad[eo]/i, "evil-moon"],
  [/\bsun|\blight|dawn|holy|radian/i, "sunbeams"],
  [/death|skull|bone|grave|doom|curse/i, "death-skull"],
  [/blood|heart/i, "bleeding-heart"],
  [/\bstar|comet|meteor/i, "falling-star"],
  [/song|chant|hymn/i, "musical-notes"],
  [/mind|dream|psych/i, "psychic-waves"],
  [/crystal|shard|glass/i, "crystal-shine"],
  [/sword|blade|slash/i, "broadsword"],
  [/arrow|dart|shot/i, "high-shot"],
];

/** A picture for a host's spell: by a word in its name, or else by its side. */
export function iconOfSpell(spell: { name: string; evilness: number }): string {
  const bySide = sideOfSpell(spell) === "hero" ? "fairy-wand" : "shadow-follower";
  return BY_WORD.find(([word]) => word.test(spell.name))?.[1] ?? bySide;
}
