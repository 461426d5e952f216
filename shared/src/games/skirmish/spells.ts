import type { SkirmishSpell } from "./board.js";

/** The skirmish's tome. Its numbers suit units with a few points of health, so it shares no spell with the duel's. */
export const SKIRMISH_SPELLS: SkirmishSpell[] = [
  { id: "glimmer", name: "Glimmer", power: 1, evilness: 1, range: 6, icon: "sunbeams" },
  { id: "sun-spear", name: "Sun Spear", power: 2, evilness: 3, range: 3, icon: "sun-spear" },
  { id: "searing-hand", name: "Searing Hand", power: 3, evilness: 6.5, range: 1, icon: "glowing-hands" },
  { id: "evil-eye", name: "Evil Eye", power: 1, evilness: 7, range: 6, icon: "bleeding-eye" },
  { id: "skull-bolt", name: "Skull Bolt", power: 2, evilness: 8.5, range: 3, icon: "skull-bolt" },
  { id: "grave-touch", name: "Grave Touch", power: 3, evilness: 9.5, range: 1, icon: "evil-hand" },
];
