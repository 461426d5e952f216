import { z } from "zod";
import type { Settings } from "#server/platform/settings.js";

/** The version of the file's own layout. What the lines hold has the store's format, which the header names too. */
export const FILE_VERSION = 1;

/** In bytes. The longest is a room's: escapes can double its budget, which by default is at most 26 MB. */
export function longestLine({ roomBudgetMb = 0 }: Partial<Settings>): number {
  return Math.max(64, 3 * roomBudgetMb) * 2 ** 20;
}

/** What every version of the file begins with. */
export const versioned = z.object({ type: z.literal("duskhall-backup"), version: z.int(), format: z.int() });

export const header = versioned.extend({
  id: z.string(),
  /** On the store's clock. */
  startedAt: z.number(),
  partitions: z.array(z.string()),
});

const record = z.object({
  type: z.literal("record"),
  key: z.string(),
  text: z.string(),
  lifetimeMs: z.number().positive().nullable(),
});

const rank = z.object({ type: z.literal("rank"), name: z.string(), member: z.string(), score: z.number() });

const room = z.object({
  type: z.literal("room"),
  roomId: z.string(),
  head: z.string(),
  version: z.int(),
  snapshot: z.string(),
  base: z.int(),
  first: z.int(),
  entries: z.array(z.tuple([z.int(), z.string()])),
  answers: z.array(z.tuple([z.string(), z.string()])),
  due: z.number(),
  mark: z.string(),
  listing: z.object({ order: z.number(), lists: z.array(z.string()), summary: z.string().nullable() }).nullable(),
});

/** Its parts are in base64. */
const replay = z.object({ type: z.literal("replay"), roomId: z.string(), at: z.number(), parts: z.array(z.string()) });

export const item = z.discriminatedUnion("type", [record, rank, room, replay]);

/** The last line, which says how many items came before it. The hash is of their lines, less the line ends. Format 2 has none. */
export const end = z.object({ type: z.literal("end"), items: z.int(), sha256: z.string().optional() });

export type Header = z.infer<typeof header>;
export type Item = z.infer<typeof item>;

export type Counts = Record<Item["type"], number>;

export function noCounts(): Counts {
  return { record: 0, rank: 0, room: 0, replay: 0 };
}
