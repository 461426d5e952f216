import type { Settings } from "#server/settings.js";
import type { Usage } from "#server/store/store.js";

const MB = 2 ** 20;
/** Budgets stop growing with the store here. A store that has no limit counts as this large. */
const LARGEST_SCALE = 512 * MB;
const LARGEST_STATE = 2 * MB;

/** The parts of a player's or an address's budget. They are kept apart, so that chat or armies never keep anyone from playing. */
export const PARTS = { rooms: 0.65, records: 0.15, chat: 0.1, guests: 0.1 };
export type Part = keyof typeof PARTS;

/** How full the store is when nothing new is taken, when it starts to free itself, and when it stops. */
export const FULLNESS = { crowded: 0.75, full: 0.95, freed: 0.85 };

/** In bytes. */
export interface Sizes {
  room: number;
  /** One version of a room: its state and its secret. */
  state: number;
  player: number;
  address: number;
}

/** The store's own limit, or the host's if that is lower. Infinity if there is neither. */
export function storeSize({ limit }: Usage, { storeSizeMb = Infinity }: Settings): number {
  return Math.min(limit ?? Infinity, storeSizeMb * MB);
}

/** The budgets that the host has set, and the others by the size of the store. */
export function sizesFor(usage: Usage, settings: Settings): Sizes {
  const scale = Math.min(storeSize(usage, settings), LARGEST_SCALE);
  const setOr = (megabytes: number | undefined, bytes: number): number =>
    megabytes === undefined ? bytes : megabytes * MB;
  const room = setOr(settings.roomBudgetMb, scale / 20);
  const player = setOr(settings.playerBudgetMb, Math.max(scale / 10, 2 * room));
  const address = setOr(settings.addressBudgetMb, Math.max(scale / 3, 2 * player));
  return { room, state: Math.min(room / 4, LARGEST_STATE), player, address };
}
