import { Batch } from "#server/platform/store/batch.js";
import { type Append, StoreUnavailable } from "#server/platform/store/store.js";
import type { Buckets } from "./buckets.js";
import type { Argument, Script } from "./connection.js";
import { EVEN_WHEN_FULL, roomFunctions } from "./lua.js";
import { placesOf } from "./room-index.js";

/** Bounds how long one script keeps Redis from its other clients. */
const LARGEST_BATCH = 256;

/**
 * One `HSET` makes an append. The indexes are added to before it and taken from after it, so whatever fails, a room is
 * never without its deadline. A room that fails fails alone, unless Redis took nothing: it may be full, or a replica.
 */
const APPEND = `
  local me, call, hasWritten = ARGV[1], redis.call, false
  local function append(room, after, head, version, due, entry, snapshot, batch, answers, places, summary)
    local now = call('HMGET', room, 'head', 'due', 'watchers')
    if (now[1] or '') ~= after then return holds(room, version, head) end
    if after == '' and call('EXISTS', table.concat({ split(room) }, 'closed:')) == 1 then return false end

    local fields, lists, oldPlaces = { 'head', head, 'version', version, 'due', due, version, entry }
    local function set(field, value) fields[#fields + 1], fields[#fields + 2] = field, value end
    if snapshot and snapshot ~= '' then set('snapshot', snapshot) set('base', version) end
    if batch and batch ~= '' then set('c:' .. batch, answers) end
    if not now[2] or tonumber(due) < tonumber(now[2]) then
      local bucket, id = split(room)
      call('ZADD', bucket .. 'due', 'LT', due, id)
    end
    if places then
      set('listed', summary) set('places', places)
      lists, oldPlaces = split(room) .. 'lists', call('HGET', room, 'places')
      if places ~= oldPlaces then list(lists, places) end
    end

    call('HSET', room, unpack(fields))
    hasWritten = true
    if oldPlaces then unlist(lists, oldPlaces, places) end
    if now[3] and now[3] ~= me then tell(room, now[3], me, 'appended', after .. ' ' .. entry) end
    return true
  end

  local exceptions, at, failure = {}, 4
  if ARGV[3] == '1' then ${EVEN_WHEN_FULL} end
  for index = 1, tonumber(ARGV[2]) do
    local after, head, version, due, extras = string.match(ARGV[at], '^(%S*) (%S+) (%S+) (%S+) (.)')
    local last = at + 1 + extras
    local ok, result = pcall(append, KEYS[index], after, head, version, due, unpack(ARGV, at + 1, last))
    if not ok then failure = result.err or result end
    if not ok or not result then exceptions[#exceptions + 1] = { index - 1, not ok and failure } end
    at = last + 1
  end
  if failure and not hasWritten then return redis.error_reply(failure) end
  return exceptions`;

interface WaitingAppend {
  append: Append;
  resolve(stored: boolean): void;
  reject(error: unknown): void;
}

/** A batch of appends goes to Redis in one call, or on a cluster in one for each bucket. */
export class Appends {
  readonly #buckets: Buckets;
  readonly #processId: string;
  /** Gives the appends that were not stored, each with its error unless it was only refused. */
  readonly #script: Script<[index: number, error: string | null][]>;
  readonly #waiting = new Batch<WaitingAppend>((appends) => this.#sendBySlot(appends));

  constructor(buckets: Buckets, processId: string) {
    this.#buckets = buckets;
    this.#processId = processId;
    this.#script = buckets.connection.script(roomFunctions(buckets.keys) + APPEND);
  }

  add(append: Append): Promise<boolean> {
    return new Promise((resolve, reject) => {
      // By itself, or it would take the rest of its batch past the limit too.
      if (append.evenWhenFull) this.#send([{ append, resolve, reject }], true);
      else this.#waiting.add({ append, resolve, reject });
    });
  }

  #sendBySlot(appends: WaitingAppend[]): void {
    const { keys } = this.#buckets;
    for (const group of keys.bySlot(appends, ({ append }) => keys.bucketOf(append.roomId))) {
      for (let at = 0; at < group.length; at += LARGEST_BATCH) this.#send(group.slice(at, at + LARGEST_BATCH));
    }
  }

  #send(batch: WaitingAppend[], evenWhenFull = false): void {
    const { keys, onError } = this.#buckets;
    const rooms: string[] = [];
    const others = new Set<string>();
    const args: Argument[] = [this.#processId, batch.length, evenWhenFull ? 1 : 0];
    for (const { append } of batch) {
      const { roomId, after, head, version, due } = append;
      rooms.push(keys.room(roomId));
      others.add(keys.beside(roomId, "due"));
      if (append.listing) others.add(keys.beside(roomId, "lists"));
      if (after === null) others.add(keys.closed(roomId));
      const extras = extrasOf(append);
      args.push(`${after ?? ""} ${head} ${version} ${due} ${extras.length}`, append.entry, ...extras);
    }
    this.#script([...rooms, ...others], args).then(
      (exceptions) => {
        for (const [index, message] of exceptions) {
          if (message === null) batch[index]?.resolve(false);
          else {
            const error = new StoreUnavailable(message);
            onError(error);
            batch[index]?.reject(error);
          }
        }
        for (const { resolve } of batch) resolve(true);
      },
      (error: unknown) => batch.forEach(({ reject }) => reject(error)),
    );
  }
}

/** The script's arguments after the entry, which most appends do not have. */
function extrasOf({ roomId, snapshot, answers, listing }: Append): Argument[] {
  if (snapshot === null && answers === null && listing === null) return [];
  const row = listing ? [placesOf(roomId, listing), listing.summary ?? ""] : [];
  return [snapshot ?? "", ...(answers ?? ["", ""]), ...row];
}
