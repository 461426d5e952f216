import type { Ranked, Rankings } from "#server/platform/store/store.js";
import type { RedisConnection } from "./connection.js";
import { EVEN_WHEN_FULL } from "./lua.js";

export function rankings(connection: RedisConnection, prefix: string): Rankings {
  const set = connection.script<number>(`
    local member, score, onlyIf, evenWhenFull = unpack(ARGV)
    local old = tonumber(redis.call('ZSCORE', KEYS[1], member))
    if onlyIf == 'lower' then
      if old and old <= tonumber(score) then return 0 end
    elseif onlyIf ~= '' and old ~= tonumber(onlyIf) then return 0 end
    if evenWhenFull == '1' then ${EVEN_WHEN_FULL} end
    if score == '' then redis.call('ZREM', KEYS[1], member) else redis.call('ZADD', KEYS[1], score, member) end
    return 1`);
  return {
    set: async (name, member, score, onlyIf, evenWhenFull) =>
      (await set([prefix + name], [member, score ?? "", onlyIf ?? "", evenWhenFull ? 1 : 0])) === 1,
    page: (name, offset, count) =>
      connection.call((client) => client.zrevrange(prefix + name, offset, offset + count - 1)),
    range: async (name, { min = "-inf", max = "+inf", limit, descending }) => {
      const reply = await connection.call((client) =>
        descending
          ? client.zrevrangebyscore(prefix + name, max, min, "WITHSCORES", "LIMIT", 0, limit)
          : client.zrangebyscore(prefix + name, min, max, "WITHSCORES", "LIMIT", 0, limit),
      );
      return withScores(reply);
    },
    count: (name, { min = "-inf", max = "+inf" } = {}) =>
      connection.call((client) => client.zcount(prefix + name, min, max)),
  };
}

/** Pairs up the reply to a command `WITHSCORES`. */
export function withScores(reply: string[]): Ranked[] {
  return reply.flatMap((member, at) => (at % 2 === 0 ? { member, score: Number(reply[at + 1]) } : []));
}
