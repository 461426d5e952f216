import { type Moment, type Difference, rerun, inWords } from "#shared/engine/testing/history.js";
import type { Game } from "#shared/engine/driver/game.js";

/** A match's versions, with a place among them. Playing on from an earlier one drops those after it. */
export class Timeline {
  /** Under today's rules. */
  moments: Moment[];
  #place: number;
  /** As they were played, so that an edit which breaks a move loses none of those after it. */
  #played: Moment[];

  constructor(moments: Moment[]) {
    this.#played = this.moments = moments;
    this.#place = moments.length - 1;
  }

  get current(): Moment {
    return this.moments[this.#place] as Moment;
  }

  /** Up to and with the current one. */
  get past(): Moment[] {
    return this.moments.slice(0, this.#place + 1);
  }

  get isAtEnd(): boolean {
    return this.#place === this.moments.length - 1;
  }

  goTo(version: number): void {
    this.#place = Math.max(0, Math.min(this.moments.length - 1, version - (this.moments[0] as Moment).version));
  }

  add(moment: Omit<Moment, "version">): void {
    const version = this.current.version + 1;
    if (!this.isAtEnd) this.moments = this.past;
    if (this.#played !== this.moments) this.#played = this.moments = [...this.moments];
    this.#place = this.moments.push({ ...moment, version }) - 1;
  }

  /** Runs every command again under a game's rules, from a new `start` if the match has one. */
  rerun(game: Game, start?: Moment): Difference | null {
    const [first, ...later] = this.#played;
    const wasAtEnd = this.isAtEnd;
    const { moments, difference } = rerun(game, [start ?? (first as Moment), ...later]);
    // An export's own versions stay where they still hold, so that a saved test can begin at one.
    const isAsStored = ({ version }: Moment): boolean => !start && version < (difference?.version ?? Infinity);
    this.moments = moments.map((moment, at) => (isAsStored(moment) ? (this.#played[at] as Moment) : moment));
    this.#place = Math.min(wasAtEnd ? Infinity : this.#place, moments.length - 1);
    return difference;
  }

  /** The steps within `reach` of the current one, in words. */
  near(reach: number): { version: number; words: string }[] {
    const from = Math.max(0, this.#place - reach);
    return this.moments.slice(from, this.#place + reach).map(({ version, command }, at) => {
      const before = this.moments[from + at - 1];
      return { version, words: command && before ? inWords(command, before.record.state) : "start" };
    });
  }
}
