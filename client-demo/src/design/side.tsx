import type { JSX } from "preact";
import { lookUp } from "#shared/engine/core/text.js";
import { Icon } from "./icon.js";

interface Side {
  one: string;
  many: string;
  icon: string;
  /** For a side of an outlook, the side of its players' seats, where the two have different ids. */
  seatedAs?: string;
}

const SIDES: Record<string, Side> = {
  hero: { one: "Hero", many: "Heroes", icon: "checked-shield" },
  enemy: { one: "Enemy", many: "Enemies", icon: "skull-crossed-bones" },
  neutral: { one: "Neutral", many: "Neutrals", icon: "hood" },
  explorer: { one: "Explorer", many: "Explorers", icon: "old-lantern" },
  explorers: { one: "Explorer", many: "Explorers", icon: "old-lantern", seatedAs: "explorer" },
  mansion: { one: "Mansion", many: "Mansion", icon: "spooky-house" },
};

/** A side's names and emblem. Its colour is `var(--side)` inside an element of the class `side-<id>`. */
export function sideOf(id: string): Side {
  return lookUp(SIDES, id) ?? { one: id, many: id, icon: "hood" };
}

/** A side's emblem and name, so that colour is never the only sign of it. */
export function SideTag({ side }: { side: string }): JSX.Element {
  return (
    <span class={`tag side-${side}`}>
      <Icon name={sideOf(side).icon} /> {sideOf(side).one}
    </span>
  );
}
