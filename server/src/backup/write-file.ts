import { open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { v4 as uuid } from "uuid";
import { type Header, type Item, item } from "./lines.js";

const CHUNK_LENGTH = 64 * 1024;

/** Writes beside the file, and takes its name only when all is on the disk: a failure leaves the old file as it was. */
export async function writeBackupFile(
  file: string,
  header: Header,
  items: AsyncIterable<Item>,
  signal?: AbortSignal,
): Promise<void> {
  const path = await realpath(file).catch(() => file);
  if ((await stat(path).catch(() => null))?.isFile() === false) throw new Error(`${file} is not an ordinary file.`);
  const partial = `${path}.${uuid().slice(0, 8)}.partial`;
  // It holds every private room and hidden hand, so it is for its owner alone.
  const handle = await open(partial, "wx", 0o600);
  try {
    await pipeline(chunksOf(header, items), createGzip(), (packed) => writeFile(handle, packed), { signal });
    await handle.sync();
    await rename(partial, path);
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
  await syncFolder(dirname(path));
}

async function* chunksOf(header: Header, items: AsyncIterable<Item>): AsyncGenerator<string> {
  let chunk = `${JSON.stringify(header)}\n`;
  let count = 0;
  for await (const one of items) {
    // What a restore would refuse is better found now.
    if (!item.safeParse(one).success) {
      throw new Error(`The store holds a damaged ${one.type}${"roomId" in one ? `, ${one.roomId}` : ""}.`);
    }
    count++;
    chunk += `${JSON.stringify(one)}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}${JSON.stringify({ type: "end", items: count })}\n`;
}

/** Makes the new name last through a power cut, where the system can: Windows does not flush a folder. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => null);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}
