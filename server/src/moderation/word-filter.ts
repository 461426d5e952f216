import {
  RegExpMatcher,
  TextCensor,
  asteriskCensorStrategy,
  englishDataset,
  englishRecommendedTransformers,
} from "obscenity";
import type { Settings } from "#server/settings.js";

/** Words that the host does not want: English swearing in its usual disguises, and whole words of their own. */
export class WordFilter {
  readonly #english: RegExpMatcher | null;
  readonly #censor = new TextCensor().setStrategy(asteriskCensorStrategy());
  readonly #own: RegExp | null;

  constructor({ wordFilter, blockedWords }: Pick<Settings, "wordFilter" | "blockedWords">) {
    this.#english = wordFilter
      ? new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers })
      : null;
    const words = blockedWords.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    this.#own = words === "" ? null : new RegExp(`(?<![\\p{L}\\p{N}])(?:${words})(?![\\p{L}\\p{N}])`, "giu");
  }

  /** With asterisks in place of those words. */
  clean(text: string): string {
    const cleaned = this.#own ? text.replace(this.#own, (word) => "*".repeat(word.length)) : text;
    return this.#english ? this.#censor.applyTo(cleaned, this.#english.getAllMatches(cleaned)) : cleaned;
  }

  allows(text: string): boolean {
    return this.clean(text) === text;
  }
}
