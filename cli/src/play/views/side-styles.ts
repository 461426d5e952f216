import type { Style } from "#cli/play/lines.js";

export const SIDE_STYLES = { hero: "cyan", enemy: "red", neutral: "yellow" } satisfies Record<string, Style>;
