import { type Place, placeOf } from "#shared/engine/core/place.js";
import { type Fate, MARKS_A_ROUND, STARTING_COURAGE } from "./board.js";

/** An explorer. `HauntedMansion.addPlayer` puts them in the middle room. */
export class Player {
  accessor name: string;
  /** What events know this player by: a seat id on the server, and otherwise the name. */
  accessor id: string;
  accessor row = 0;
  accessor col = 0;
  /** The room that their last step began in. */
  accessor cameFrom: Place = { row: 0, col: 0 };
  accessor fate: Fate = "inside";
  /** Whether they have made this round's move. */
  accessor moved = false;
  /** Moves to go until they have a candle again, or 0. */
  accessor dark = 0;
  /** How many more marks they may make in this round. */
  accessor chalk = MARKS_A_ROUND;
  /** What their escape was worth, or null. */
  accessor score: number | null = null;
  #courage = 0;

  constructor(name: string, courage: number = STARTING_COURAGE, id: string = name) {
    this.name = name;
    this.id = id;
    this.courage = courage;
  }

  /** An integer. At 0 or less the player has lost. */
  get courage(): number {
    return this.#courage;
  }

  set courage(courage: number) {
    if (!Number.isInteger(courage)) throw new RangeError(`Courage must be an integer, not ${courage}.`);
    this.#courage = courage;
    if (courage <= 0 && this.fate === "inside") this.fate = "lost";
  }

  /** Where they are. Setting it moves them with none of a step's consequences. */
  get place(): Place {
    return placeOf(this);
  }

  set place({ row, col }: Place) {
    this.row = row;
    this.col = col;
  }
}
