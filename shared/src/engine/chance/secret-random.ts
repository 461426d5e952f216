import { chacha20 } from "@noble/ciphers/chacha.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Random } from "./random.js";

const BLOCK_BYTES = 64;
const BLOCKS_AT_ONCE = 4;
const WORDS_AT_ONCE = (BLOCK_BYTES * BLOCKS_AT_ONCE) / 4;
const NONCE = new Uint8Array(12);

/** A generator's whole state, as plain JSON. It is a secret. */
export interface SavedRandom {
  key: string;
  position: number;
}

/** The ChaCha20 stream under a 256-bit key: past rolls say nothing about future ones. */
export class SecretRandom extends Random {
  readonly #key: string;
  #position: number;
  #words: DataView | null = null;

  constructor({ key, position }: SavedRandom = { key: bytesToHex(randomBytes(32)), position: 0 }) {
    super();
    this.#key = key;
    this.#position = position;
  }

  /** The generator that a seed names. The same seed always gives the same rolls. */
  static fromSeed(seed: number | string): SecretRandom {
    return new SecretRandom({ key: bytesToHex(sha256(utf8ToBytes(`duskhall:${seed}`))), position: 0 });
  }

  save(): SavedRandom {
    return { key: this.#key, position: this.#position };
  }

  protected word(): number {
    const offset = this.#position % WORDS_AT_ONCE;
    if (offset === 0 || this.#words === null) {
      const firstBlock = Math.floor(this.#position / WORDS_AT_ONCE) * BLOCKS_AT_ONCE;
      const bytes = new Uint8Array(BLOCK_BYTES * BLOCKS_AT_ONCE);
      chacha20(hexToBytes(this.#key), NONCE, bytes, bytes, firstBlock);
      this.#words = new DataView(bytes.buffer);
    }
    this.#position++;
    return this.#words.getUint32(offset * 4, true);
  }
}
