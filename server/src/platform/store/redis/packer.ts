import type { Activity } from "#server/platform/activity.js";
import type { Append } from "#server/platform/store/store.js";
import type { Buckets } from "./buckets.js";
import type { Script } from "./connection.js";
import { EVEN_WHEN_FULL } from "./lua.js";
import { ENTRIES_PER_GROUP as GROUP, PACK_FUNCTIONS, pack } from "./packs.js";

const SWEEP_EVERY_MS = 10_000;
/** A room is quiet once this process has added nothing to it for so many whole sweeps. */
const QUIET_SWEEPS = 2;
/** Bounds how long packing holds up moves, here and in Redis. */
const GROUPS_AT_ONCE = 8;

const FIELDS = `${PACK_FUNCTIONS}
  local room = KEYS[1]
  local function isLoose(last) return last >= ${GROUP} and redis.call('HEXISTS', room, last - ${GROUP - 1}) == 1 end
  local function restOf(last) return ${Array.from({ length: GROUP - 1 }, (_, at) => `last - ${GROUP - 1 - at}`).join()} end
`;

/** The groups that are not packed, back from the one that ends at a version. */
const READ = `${FIELDS}
  local groups = {}
  for last = ARGV[1], ARGV[1] - ${GROUP * (GROUPS_AT_ONCE - 1)}, -${GROUP} do
    if not isLoose(last) or redis.call('HEXISTS', room, last) == 0 then break end
    local fields = { restOf(last) }
    fields[${GROUP}] = last
    groups[#groups + 1] = redis.call('HMGET', room, unpack(fields))
  end
  return groups`;

/** Meanwhile a group may have been trimmed, packed by another process, or replaced after a failover. */
const WRITE = `${FIELDS}
  ${EVEN_WHEN_FULL}
  for at = 2, #ARGV do
    local last = ARGV[1] - (at - 2) * ${GROUP}
    if isLoose(last) and holds(room, last, string.match(ARGV[at], '^%S+')) then
      redis.call('HSET', room, last, ARGV[at])
      redis.call('HDEL', room, restOf(last))
    end
  end`;

/**
 * Compresses the logs of rooms that have gone quiet. Nothing rests on it, as budgets count entries at their full size.
 * So if this process dies or a call fails, a room just stays as it is until it next goes quiet.
 */
export class Packer {
  readonly #buckets: Buckets;
  readonly #read: Script<string[][]>;
  readonly #write: Script<unknown>;
  /** By room: its latest version, and in which sweep that came. */
  readonly #latest = new Map<string, { version: number; sweep: number }>();
  #sweeps = 0;

  constructor(buckets: Buckets, activity: Activity) {
    this.#buckets = buckets;
    this.#read = buckets.connection.script(READ, { durable: false });
    this.#write = buckets.connection.script(WRITE, { durable: false });
    activity.every(SWEEP_EVERY_MS, () => this.#sweep());
  }

  note({ roomId, version }: Append): void {
    const latest = this.#latest.get(roomId);
    if (latest) {
      latest.version = version;
      latest.sweep = this.#sweeps;
    } else if (version >= GROUP) this.#latest.set(roomId, { version, sweep: this.#sweeps });
  }

  async #sweep(): Promise<void> {
    this.#sweeps++;
    for (const [roomId, { version, sweep }] of this.#latest) {
      if (this.#sweeps - sweep <= QUIET_SWEEPS) continue;
      this.#latest.delete(roomId);
      // The connection reports a failure.
      await this.#pack(this.#buckets.keys.room(roomId), version - (version % GROUP)).catch(() => undefined);
    }
  }

  async #pack(room: string, last: number): Promise<void> {
    for (; last > 0; last -= GROUP * GROUPS_AT_ONCE) {
      const groups = await this.#read([room], [last]);
      if (groups.length > 0) await this.#write([room], [last, ...groups.map(pack)]);
      if (groups.length < GROUPS_AT_ONCE) return;
    }
  }
}
