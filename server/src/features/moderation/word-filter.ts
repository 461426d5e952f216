import {
  type MatchPayload,
  RegExpMatcher,
  TextCensor,
  asteriskCensorStrategy,
  englishDataset,
  englishRecommendedTransformers,
} from "obscenity";
import { wholeWords } from "#shared/engine/core/text.js";
import type { Settings } from "#server/platform/settings.js";

/** What may stand before and after a short swear word in a longer word, which is otherwise taken for a name. */
const BEFORE = /^(bull|horse|dip|dumb|jack|smart|mother)?$/i;
const AFTER = /^(.?(s|es|ed|er|ers|ing|in|y|ies)|e|h|holes?|heads?|face|wads?|suckers?)?$/i;
/** A match this long, or of this word, is no accident. */
const PLAIN = /^.{6}|^fuck/i;

function isSwearing(text: string, { startIndex, endIndex }: MatchPayload): boolean {
  const found = text.slice(startIndex, endIndex + 1);
  const [before, after] = [
    /\p{L}*$/u.exec(text.slice(0, startIndex))?.[0] ?? "",
    /^\p{L}*/u.exec(text.slice(endIndex + 1))?.[0] ?? "",
  ];
  const isNumber = /^[\d\s]+$/.test(found);
  return !isNumber && (PLAIN.test(found) || (BEFORE.test(before) && AFTER.test(after)));
}

/** Words that the host does not want: English swearing in its usual disguises, and whole words of their own. */
export class WordFilter {
  readonly #english: RegExpMatcher | null;
  readonly #censor = new TextCensor().setStrategy(asteriskCensorStrategy());
  readonly #own: RegExp | null;
  readonly #allowed: RegExp | null;

  constructor({
    wordFilter,
    blockedWords,
    allowedWords,
  }: Pick<Settings, "wordFilter" | "blockedWords" | "allowedWords">) {
    this.#english = wordFilter
      ? new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers })
      : null;
    this.#allowed = allowedWords.length === 0 ? null : wholeWords(allowedWords, "gi");
    this.#own = blockedWords.length === 0 ? null : wholeWords(blockedWords, "gi");
  }

  /** With asterisks in place of those words. */
  clean(text: string): string {
    const cleaned = this.#own ? text.replace(this.#own, (word) => "*".repeat(word.length)) : text;
    const searched = this.#allowed ? cleaned.replace(this.#allowed, (word) => "_".repeat(word.length)) : cleaned;
    const matches = this.#english?.getAllMatches(searched).filter((match) => isSwearing(searched, match));
    return matches ? this.#censor.applyTo(cleaned, matches) : cleaned;
  }
}
