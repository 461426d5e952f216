import type { Mark, MonsterKind } from "#shared/games/mansion/board.js";
import { icon } from "#client/design/index.js";

export const MONSTER_ICONS: Record<MonsterKind, string> = {
  ghost: icon("ghost"),
  ghoul: icon("shambling-zombie"),
  poltergeist: icon("haunting"),
  imp: icon("imp-laugh"),
  wraith: icon("spectre"),
};

export const MARK_LOOKS: Record<Mark, { title: string; icon: string }> = {
  danger: { title: "Danger", icon: "hazard-sign" },
  safe: { title: "Safe", icon: "check-mark" },
  go: { title: "Go here", icon: "flying-flag" },
};
