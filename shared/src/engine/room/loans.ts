// A player's saved data is lent to the one room in which they sit, and changes only there, along with its match.
import type { Match } from "#shared/engine/driver/game.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { type RoomRecord, type Loan, type Intervention, type Change, unchanged } from "./record.js";

export function withLoan(record: RoomRecord, playerId: string, loan: Loan): RoomRecord {
  return { ...record, secret: { ...record.secret, saved: { ...record.secret.saved, [playerId]: loan } } };
}

/** The record with what a match has done to the saved data. */
export function withSavedOf(match: Match, record: RoomRecord): RoomRecord {
  const saved = match.takeSaved?.();
  for (const [playerId, data] of saved ? Object.entries(saved) : [])
    record = withLoan(record, playerId, { revision: record.secret.saved?.[playerId]?.revision ?? null, data });
  return record;
}

/** Everyone gets back the saved data that they came with. */
export function asIfUnplayed(record: RoomRecord): RoomRecord {
  for (const [playerId, { revision }] of Object.entries(record.secret.saved ?? {}))
    record = withLoan(record, playerId, { revision });
  return record;
}

/** By player id: the loans of those who have left, or at the end all of them. */
export function loansDue({ state, secret }: RoomRecord): [string, Loan & { revision: number }][] {
  if (!secret.saved) return [];
  return Object.entries(secret.saved).filter(
    (entry): entry is [string, Loan & { revision: number }] =>
      entry[1].revision !== null && (state.phase === "finished" || seatOf(state, entry[0]) === null),
  );
}

export function settleLoans(
  record: RoomRecord,
  { revisions, playerId }: Intervention & { type: "settleLoans" },
): Change {
  const { state, secret } = record;
  const loans = Object.entries(secret.saved ?? {});
  const kept = loans.filter(([id, { revision }]) => revisions[id] !== revision);
  if (state.phase === "finished" || (kept.length === loans.length && playerId === undefined)) return unchanged(record);
  const savedFence = playerId === undefined ? secret.savedFence : (secret.savedFence ?? 0) + 1;
  return {
    ok: true,
    record: { state, secret: { ...secret, saved: Object.fromEntries(kept), savedFence } },
    events: [],
  };
}

/** Nothing that the room does to saved data is then kept. The archive is so, since it must go when its player is erased. */
export function withoutLoans(record: RoomRecord): RoomRecord {
  return { ...record, secret: { ...record.secret, saved: undefined } };
}
