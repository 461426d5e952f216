import type { Snapshot } from "#shared/engine/protocol/messages.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import { type Diff, seatOf } from "#shared/engine/protocol/state.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { eventsFor, viewOf, ownTurn } from "#shared/engine/room/seat-view.js";
import type { CachedRoom } from "./cached-room.js";
import type { Step, StoredRoom } from "./stored-room.js";
import { Notice } from "./viewer.js";

/** What everyone is told of a change, and by player id, what some are told in its place. */
export interface Notices {
  common: Notice;
  own?: Map<string, Notice>;
}

/** A loaded room as one player may see it, or with null as anyone may. */
export function snapshotFor({ stored }: CachedRoom, playerId: string | null): Omit<Snapshot, "roomId"> {
  const { version, record } = stored as StoredRoom;
  const seatId = playerId === null ? null : seatOf(record.state, playerId);
  if (seatId === null) return { version, state: record.state };
  return { version, state: record.state, view: viewOf(record, seatId), isMyTurn: ownTurn(record, seatId) };
}

export function snapshotNotices(room: CachedRoom): Notices {
  const noticeFor = (playerId: string | null): Notice =>
    Notice.of("snapshot", { roomId: room.id, ...snapshotFor(room, playerId) });
  const seats = Object.values(room.stored?.record.state.seats ?? {});
  return { common: noticeFor(null), own: new Map(seats.map(({ playerId }) => [playerId, noticeFor(playerId)])) };
}

export function diffNotices(before: RoomRecord, after: RoomRecord, step: Step): Notices {
  const notices = seatNotices(before, after, step);
  if (!step.echo) return notices;
  const { playerId, commandId } = step.echo;
  const { common, own = new Map<string, Notice>() } = notices;
  const json = `${(own.get(playerId) ?? common).json.slice(0, -1)},"commandId":${JSON.stringify(commandId)}}`;
  return { common, own: own.set(playerId, new Notice("diff", json)) };
}

/** A seat with nothing of its own to hear shares the spectators' frame. */
function seatNotices(before: RoomRecord, after: RoomRecord, { diffText, seatEvents }: Step): Notices {
  const common = new Notice("diff", diffText);
  if (!seatEvents && before.secret.views === after.secret.views && !after.state.turn?.secret) return { common };

  const own = new Map<string, Notice>();
  let diff: Diff | undefined;
  // Someone who has just left is told that their view has gone.
  for (const [seatId, { playerId, bot }] of Object.entries({ ...before.state.seats, ...after.state.seats })) {
    const patch = patchBetween(viewOf(before, seatId), viewOf(after, seatId));
    const isMyTurn = seatId in after.state.seats ? ownTurn(after, seatId) : undefined;
    const hasOwn =
      patch.length > 0 || isMyTurn !== undefined || seatEvents?.some(({ onlyFor }) => onlyFor?.includes(seatId));
    if (bot || !hasOwn) continue;
    diff ??= JSON.parse(diffText) as Diff;
    const events = seatEvents ? eventsFor(seatEvents, seatId) : diff.events;
    own.set(
      playerId,
      Notice.of("diff", { ...diff, events, viewPatch: patch.length === 0 ? undefined : patch, isMyTurn }),
    );
  }
  return { common, own };
}
