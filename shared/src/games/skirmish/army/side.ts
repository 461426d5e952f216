export const SIDES = ["hero", "enemy"] as const;
export type Side = (typeof SIDES)[number];

export function otherSide(side: Side): Side {
  return side === "hero" ? "enemy" : "hero";
}

/** A side as it is named in the middle of a sentence. */
export const THE_SIDE = { hero: "the heroes", enemy: "the enemies" } as const;
