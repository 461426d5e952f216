import type { Database } from "lmdb";
import type { Listing, Position } from "#server/platform/store/store.js";

export interface Head extends Position {
  /** The version of the snapshot. */
  base: number;
  due: number;
  mark: string;
  /** In a trimmed log, the version that entry 0 stands for. */
  first?: number;
}

export type Row = Listing & { summary: string };

/** Every table in the folder. An index has all that it knows in its keys, and "" for each value. */
interface Tables {
  records: { key: string; value: { text: string; expiresAt: number | null } };
  expiries: { key: [expiresAt: number, key: string]; value: "" };

  scores: { key: [name: string, member: string]; value: number };
  ranks: { key: [name: string, score: number, member: string]; value: "" };

  ledgerItems: { key: [name: string, item: string]; value: [amount: number, until: number] };
  ledgerEnds: { key: [until: number, name: string, item: string]; value: "" };
  ledgerTotals: { key: string; value: number };
  heads: { key: string; value: Head };
  entries: { key: [roomId: string, version: number]; value: string };
  snapshots: { key: string; value: string };
  answers: { key: [roomId: string, name: string]; value: string };

  rows: { key: string; value: Row };
  places: { key: [list: string, order: number, roomId: string]; value: "" };

  replayParts: { key: [roomId: string, part: number]; value: Buffer };
  replayOrder: { key: [at: number, roomId: string]; value: { parts: number; bytes: number; owner?: string } };
  replaysOwned: { key: [owner: string, at: number, roomId: string]; value: "" };
  replayOwners: { key: [bytes: number, owner: string]; value: "" };
  replayTotals: { key: "bytes" | `of ${string}`; value: number };
}

export type TableName = keyof Tables;
export type KeyIn<Name extends TableName> = Tables[Name]["key"];
export type ValueIn<Name extends TableName> = Tables[Name]["value"];
export type Table<Name extends TableName> = Database<ValueIn<Name>, KeyIn<Name>>;

export const ENCODINGS: Record<TableName, "string" | "json" | "binary"> = {
  records: "json",
  expiries: "string",
  scores: "json",
  ranks: "string",
  ledgerItems: "json",
  ledgerEnds: "string",
  ledgerTotals: "json",
  heads: "json",
  entries: "string",
  snapshots: "string",
  answers: "string",
  rows: "json",
  places: "string",
  replayParts: "binary",
  replayOrder: "json",
  replaysOwned: "string",
  replayOwners: "string",
  replayTotals: "json",
};

/** As a part of a key, it sorts after every other. */
export const LAST = Buffer.from([255]);
