/** An army as it travels and is saved: catalogue ids, and no prices. */
export interface ArmyList {
  name: string;
  units: { id: string; upgrades: string[] }[];
}
