import { SLOW_CLOCKS } from "#client/common/page/clocks.js";

/** The times for a turn that a lobby and a challenge offer, in seconds. */
export const CLOCKS = [
  [0, "No clock"],
  [15, "15 seconds"],
  [30, "30 seconds"],
  [45, "45 seconds"],
  [60, "1 minute"],
  [90, "90 seconds"],
  [120, "2 minutes"],
  [300, "5 minutes"],
  ...SLOW_CLOCKS,
] as const;
