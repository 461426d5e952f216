import type { Clues } from "./board.js";
import type { Monster } from "./monsters/monster.js";

/** One square of a mansion. */
export class Room {
  accessor row: number;
  accessor col: number;
  accessor isExit = false;
  /** Whether a Scooby Snack is waiting here. */
  accessor hasSnack = false;
  /** Whether one was, until someone came. */
  accessor snackEaten = false;
  /** Who is here now. */
  accessor monster: Monster | null = null;
  /** Whether a monster began the match here. */
  accessor isLair = false;
  accessor locked = false;
  accessor explored = false;
  /** Null until someone has stood here with a candle. */
  accessor clues: Clues | null = null;

  constructor(row: number, col: number) {
    this.row = row;
    this.col = col;
  }

  /** Whether everyone knows that nothing happens here: it is explored and open, and holds no monster and no exit. */
  get isQuiet(): boolean {
    return this.explored && !this.locked && !this.isExit && this.monster === null;
  }
}
