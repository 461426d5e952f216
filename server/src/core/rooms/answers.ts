import { shortHash } from "#server/platform/ids.js";
import type { Append } from "#server/platform/store/store.js";

/** 72 bits. */
const DIGEST_LENGTH = 12;

export interface Answer {
  ok: true;
  version: number;
  seatId?: string;
}

/** What stands for a command's key wherever it is stored. */
export function digestOf(key: string): string {
  return shortHash(key, DIGEST_LENGTH);
}

/** A line of a batch. A receipt is the digest of a command's key, and then the seat that it took, if any. */
export function answerLine(receipt: string, version: number): string {
  return `${receipt} ${version}\n`;
}

/**
 * What a room has answered to each command with a key. A receipt is stored in its command's entry, and each snapshot
 * gathers those since the last into a batch, which outlasts the entries. The store takes an append only from a copy that
 * is current, and so knows every key: no command costs the store a look-up or a field.
 */
export class Answers {
  /** Most answers are just a version. */
  readonly #byDigest = new Map<string, number | Answer>();
  /** A copy that only has viewers never reads them. */
  readonly #unread: string[];
  #batches: number;
  #sinceSnapshot: string[] = [];

  constructor(batches: string[] = []) {
    this.#unread = batches;
    this.#batches = batches.length;
  }

  get(digest: string): Answer | null {
    if (this.#unread.length > 0) this.#readBatches();
    const answer = this.#byDigest.get(digest) ?? null;
    return typeof answer === "number" ? { ok: true, version: answer } : answer;
  }

  /** The batch for a snapshot with the next entry. */
  batchWith(receipt: string, version: number): Append["answers"] {
    const lines = this.#sinceSnapshot.join("") + (receipt && answerLine(receipt, version));
    return lines === "" ? null : [this.#batches, lines];
  }

  /** Takes in the next entry. Its receipt is empty if its command had no key. */
  add(receipt: string, version: number, hasSnapshot: boolean): void {
    if (receipt !== "") {
      this.#remember(receipt, version);
      this.#sinceSnapshot.push(answerLine(receipt, version));
    }
    if (!hasSnapshot || this.#sinceSnapshot.length === 0) return;
    this.#batches++;
    this.#sinceSnapshot = [];
  }

  #remember(receipt: string, version: number): void {
    const seatId = receipt.slice(DIGEST_LENGTH);
    this.#byDigest.set(receipt.slice(0, DIGEST_LENGTH), seatId === "" ? version : { ok: true, version, seatId });
  }

  #readBatches(): void {
    for (const line of this.#unread.splice(0).join("").trimEnd().split("\n")) {
      const [receipt = "", version] = line.split(" ");
      this.#remember(receipt, Number(version));
    }
  }
}
