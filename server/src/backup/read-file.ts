import type { FileHandle } from "node:fs/promises";
import { Readable, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import { checkFormat } from "#server/store/format.js";
import { FILE_VERSION, type Header, type Item, end, header, item, versioned } from "./lines.js";

const READ_BYTES = 64 * 1024;
const NEWLINE = 10;
const NOT_A_BACKUP = "It is not a Duskhall backup.";

/** A backup file, which can be read more than once. It stays the same file even if a new backup takes its name. */
export class BackupFile {
  readonly #handle: FileHandle;

  constructor(handle: FileHandle) {
    this.#handle = handle;
  }

  async header(): Promise<Header> {
    for await (const line of this.#lines()) {
      const versions = versioned.safeParse(jsonOf(line)).data;
      if (!versions) break;
      if (versions.version > FILE_VERSION) throw new Error("A later release of Duskhall made it. Upgrade this one.");
      checkFormat(versions.format, "Its data");
      return parsed(header, jsonOf(line), 1);
    }
    throw new Error(NOT_A_BACKUP);
  }

  /** The file is known to be whole only when this has ended with no error: gzip's checksum comes last. */
  async *items(onProgress?: (fraction: number) => void): AsyncGenerator<Item> {
    let number = 0;
    let hasEnded = false;
    for await (const line of this.#lines(onProgress)) {
      if (++number === 1) continue;
      if (hasEnded) throw new Error("It is damaged: it goes on after its end.");
      const value = jsonOf(line);
      hasEnded = value?.type === "end";
      if (!hasEnded) yield parsed(item, value, number);
      else if (parsed(end, value, number).items !== number - 2) throw new Error("It is damaged: lines are missing.");
    }
    if (!hasEnded) throw new Error("It is cut off.");
  }

  async *#lines(onProgress?: (fraction: number) => void): AsyncGenerator<string> {
    // An error anywhere in the pipeline ends the loop below.
    const unpacked = pipeline(Readable.from(this.#bytes(onProgress), { objectMode: false }), createGunzip(), () => {});
    let pieces: Buffer[] = [];
    try {
      for await (let chunk of unpacked as AsyncIterable<Buffer>) {
        for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE)) {
          yield Buffer.concat([...pieces, chunk.subarray(0, at)]).toString();
          pieces = [];
          chunk = chunk.subarray(at + 1);
        }
        pieces.push(chunk);
      }
    } catch (cause) {
      throw new Error(reasonFor(cause as NodeJS.ErrnoException), { cause });
    }
  }

  async *#bytes(onProgress?: (fraction: number) => void): AsyncGenerator<Buffer> {
    const { size } = await this.#handle.stat();
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await this.#handle.read(Buffer.alloc(READ_BYTES), 0, READ_BYTES, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      onProgress?.(position / size);
      yield buffer.subarray(0, bytesRead);
    }
  }
}

function reasonFor({ code, message }: NodeJS.ErrnoException): string {
  if (code === "Z_BUF_ERROR") return "It is cut off.";
  if (message === "incorrect header check") return NOT_A_BACKUP;
  return code?.startsWith("Z_") ? `It is damaged (${message}).` : message;
}

function jsonOf(line: string): { type?: unknown } | null {
  try {
    return JSON.parse(line) as { type?: unknown } | null;
  } catch {
    return null;
  }
}

function parsed<Value>(schema: z.ZodType<Value>, value: unknown, lineNumber: number): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw new Error(`It is damaged at line ${lineNumber}.`);
  return result.data;
}
