// All ids, secrets and chance come from here, so that a simulation can repeat itself.
import { hash } from "node:crypto";
import { v4 } from "uuid";

export function randomBuffer(length: number): Buffer {
  return crypto.getRandomValues(Buffer.alloc(length));
}

/** So many random bytes, in base64url. */
export function randomText(bytes: number): string {
  return randomBuffer(bytes).toString("base64url");
}

export function randomBelow(bound: number): number {
  return randomBuffer(6).readUIntBE(0, 6) % bound;
}

export function newId(): string {
  return v4({ random: randomBuffer(16) });
}

/** 80 random bits: knowing a private room's id is what lets someone in. */
export function newRoomId(): string {
  return BigInt(`0x${randomBuffer(10).toString("hex")}`)
    .toString(36)
    .padStart(16, "0");
}

/** In hexadecimal. */
export function sha256(text: string): string {
  return hash("sha256", text);
}

/** So many characters of base64url that stand for a text, and do not give it away. */
export function shortHash(text: string, length: number): string {
  return hash("sha256", text, "base64url").slice(0, length);
}
