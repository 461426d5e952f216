// Duskhall's client, playing the game from `defineGame` in place of the duel.
import { open as openRoom } from "./duskhall.js";

export { watch } from "./duskhall.js";

const SETUP = { game: "provinces", sides: ["ruler", "ruler"], options: { kilobytes: Number(process.env.KILOBYTES) } };

export const open = (url, heard) => openRoom(url, heard, SETUP);

/** A prime stride spreads the moves over the whole board. */
export const move = (turn) => ({ seat: turn % 2, event: "occupy", payload: { place: turn * 7919 } });
