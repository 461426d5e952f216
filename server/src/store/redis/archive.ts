import type { Archive } from "#server/store/store.js";
import { type Buckets, mergeFirsts } from "./buckets.js";
import type { Script } from "./connection.js";
import { EVEN_WHEN_FULL } from "./lua.js";
import { withScores } from "./rankings.js";

/*
 * A replay is in its room's bucket. The hash `archive` has a field `<room id> <part>` for each part, and their total
 * in `bytes`. The sorted set `archive:order` has a member `<room id> <parts> <bytes>` for each replay, by its time.
 */

const OLDEST_PER_BUCKET = 8;
const SURVEY_KEEPS_MS = 1000;

/** Part 0 comes last: it is what says that a replay is there. */
const PUT = `
  local id, at, size = unpack(ARGV, 1, 3)
  if redis.call('HEXISTS', KEYS[1], id .. ' 0') == 1 then return end
  ${EVEN_WHEN_FULL}
  if redis.call('ZADD', KEYS[2], at, id .. ' ' .. (#ARGV - 3) .. ' ' .. size) == 1 then
    redis.call('HINCRBY', KEYS[1], 'bytes', size)
  end
  for part = #ARGV - 4, 0, -1 do redis.call('HSET', KEYS[1], id .. ' ' .. part, ARGV[part + 4]) end`;

const DROP = `
  if not redis.call('ZSCORE', KEYS[2], ARGV[1]) then return end
  local id, parts, size = string.match(ARGV[1], '(%S+) (%S+) (%S+)')
  for part = 0, parts - 1 do redis.call('HDEL', KEYS[1], id .. ' ' .. part) end
  redis.call('ZREM', KEYS[2], ARGV[1])
  redis.call('HINCRBY', KEYS[1], 'bytes', 0 - size)`;

interface Kept {
  member: string;
  roomId: string;
  at: number;
  bytes: number;
}

export class RedisArchive implements Archive {
  readonly #buckets: Buckets;
  readonly #put: Script<unknown>;
  readonly #drop: Script<unknown>;
  /** What the last trim left, with what this process has put since. It spares most trims a look at every bucket. */
  #survey = { madeAt: -Infinity, bytes: 0, oldest: Infinity };

  constructor(buckets: Buckets) {
    this.#buckets = buckets;
    this.#put = buckets.connection.script(PUT);
    this.#drop = buckets.connection.script(DROP, { durable: false });
  }

  async put(roomId: string, at: number, parts: Buffer[]): Promise<void> {
    const bytes = parts.reduce((sum, part) => sum + part.length, 0);
    await this.#put(this.#keysOf(roomId), [roomId, at, bytes, ...parts]);
    this.#survey.bytes += bytes;
    this.#survey.oldest = Math.min(this.#survey.oldest, at);
  }

  get(roomId: string, part: number): Promise<Buffer | null> {
    const { connection, keys } = this.#buckets;
    return connection.call((client) => client.hgetBuffer(keys.beside(roomId, "archive"), `${roomId} ${part}`));
  }

  async trim(oldest: number, bytes: number): Promise<void> {
    const survey = this.#survey;
    if (performance.now() - survey.madeAt < SURVEY_KEEPS_MS && survey.bytes <= bytes && survey.oldest >= oldest) return;
    while (await this.#dropSome(oldest, bytes));
  }

  /** False once there is nothing to drop. */
  async #dropSome(oldest: number, bytes: number): Promise<boolean> {
    // The total is read last. Another process may be dropping the same replays, and must not make this one drop more.
    const candidates = await this.#oldest();
    const sizes = await this.#buckets.read<string>(this.#buckets.keys.inEachBucket("archive"), "HGET", "bytes");
    let total = sizes.reduce((sum, size) => sum + Number(size), 0);
    const drops = [];
    for (const kept of candidates) {
      if (kept.at >= oldest && total <= bytes) break;
      drops.push(this.#drop(this.#keysOf(kept.roomId), [kept.member]));
      total -= kept.bytes;
    }
    await Promise.all(drops);
    if (drops.length > 0) return true;
    this.#survey = { madeAt: performance.now(), bytes: total, oldest: candidates[0]?.at ?? Infinity };
    return false;
  }

  async #oldest(): Promise<Kept[]> {
    const sets = this.#buckets.keys.inEachBucket("archive:order");
    const replies = await this.#buckets.read<string[]>(sets, "ZRANGE", 0, OLDEST_PER_BUCKET - 1, "WITHSCORES");
    const firsts = replies.map((reply) =>
      withScores(reply ?? []).map(({ member, score }) => {
        const [roomId = "", , bytes] = member.split(" ");
        return { member, roomId, at: score, bytes: Number(bytes) };
      }),
    );
    return mergeFirsts(firsts, OLDEST_PER_BUCKET, (one, other) => one.at - other.at).items;
  }

  #keysOf(roomId: string): string[] {
    const { keys } = this.#buckets;
    return [keys.beside(roomId, "archive"), keys.beside(roomId, "archive:order")];
  }
}
