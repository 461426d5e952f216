/** The most units in an army: as many as can be set up on the field. */
export const MOST_UNITS = 16;
export const LONGEST_ARMY_NAME = 60;
export const UNNAMED_ARMY = "Unnamed army";
export const POINTS_LIMIT = { least: 50, usual: 300, most: 2000 } as const;
