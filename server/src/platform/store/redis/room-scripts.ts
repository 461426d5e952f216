import { LONGEST_CATCH_UP } from "#server/platform/store/store.js";
import type { Keys } from "./keys.js";
import { EVEN_WHEN_FULL, roomFunctions } from "./lua.js";

/*
 * A room is one hash, so that it is there whole or not at all:
 *
 *   head, version        where the log ends
 *   0, 1, 2, ...         the entries, and once it has been quiet, a pack in place of 1 to 8, 9 to 16 and so on
 *   first                in a trimmed log, the version that entry 0 stands for
 *   snapshot, base       the room as it stood at version `base`
 *   c:0, c:1, ...        the batches of answers
 *   due, mark            when it next needs attention, and what was done last
 *   listed, standing     its row in the public lists
 *   places               its members in the bucket's `lists`, a line each
 *   watchers, at:<id>    the processes that have viewers, and who those are
 *
 * The hash is the truth, and the bucket's sets are indexes that may say too much, but never too little: `due` may name
 * a room too early, and `lists` one that has left.
 */

export type RoomScriptName =
  "read" | "entries" | "trim" | "compact" | "remove" | "postpone" | "keepStanding" | "attend" | "announce";

/** The scripts on one room, which is `KEYS[1]`. */
export function roomScripts(keys: Keys): Record<RoomScriptName, string> {
  const common = `${roomFunctions(keys)}
    local function versions(from, to)
      local fields = {}
      for version = from, to do fields[#fields + 1] = version end
      return fields
    end
    local function range(room, from, to)
      return { from, to, from > to and {} or redis.call('HMGET', room, unpack(versions(from, groupEnd(to)))) }
    end
    local function drop(room, from, to)
      for at = from, to, 1000 do redis.call('HDEL', room, unpack(versions(at, math.min(at + 999, to)))) end
    end
  `;

  return {
    read: `${common}
      local room, known, head = KEYS[1], tonumber(ARGV[1]), ARGV[2]
      local now, answers = redis.call('HMGET', room, 'head', 'version', 'base'), {}
      if not now[1] then return false end
      if now[1] == head then return { false, range(room, 1, 0), answers } end
      local version = tonumber(now[2])
      if known and version - known <= ${LONGEST_CATCH_UP} and holds(room, known, head) then
        return { false, range(room, known + 1, version), answers }
      end
      for batch = 0, version do
        local text = redis.call('HGET', room, 'c:' .. batch)
        if not text then break end
        answers[batch + 1] = text
      end
      return { redis.call('HGET', room, 'snapshot'), range(room, now[3] + 1, version), answers }`,

    entries: `${common}
      local room = KEYS[1]
      if redis.call('HEXISTS', room, 0) == 0 then return false end
      local now = redis.call('HMGET', room, 'first', 'version')
      local first = tonumber(now[1] or 0)
      local from = math.max(first, ARGV[1])
      local opening = from == first and redis.call('HGET', room, 0)
      return { first, opening, range(room, opening and from + 1 or from, math.min(from + ARGV[2] - 1, now[2])) }`,

    trim: `${common}
      local room, version = KEYS[1], tonumber(ARGV[1])
      local now = redis.call('HMGET', room, 'base', 'first')
      if not holds(room, version, ARGV[2]) or version > tonumber(now[1]) then return 0 end
      ${EVEN_WHEN_FULL}
      redis.call('HSET', room, 0, ARGV[3], 'first', version)
      drop(room, math.max(1, now[2] or 0), version - 1)
      return 1`,

    compact: `${common}
      local room = KEYS[1]
      local now = redis.call('HMGET', room, 'head', 'version', 'first')
      if now[1] ~= ARGV[1] then return end
      ${EVEN_WHEN_FULL}
      redis.call('HSET', room, 'snapshot', ARGV[2], 'base', now[2])
      drop(room, 0, 0)
      drop(room, tonumber(now[3] or 0), tonumber(now[2]))`,

    remove: `${common}
      local room, due, lists, closed = unpack(KEYS)
      local now = redis.call('HMGET', room, 'head', 'places', 'watchers')
      if now[1] and now[1] ~= ARGV[2] then return 0 end
      redis.call('UNLINK', room)
      if closed then redis.call('SET', closed, '', 'PX', ARGV[3]) end
      unlist(lists, now[2], '')
      redis.call('ZREM', due, (select(2, split(room))))
      tell(room, now[3], ARGV[1], 'removed', '')
      return 1`,

    postpone: `${common}
      local room, due = unpack(KEYS)
      if redis.call('HGET', room, 'head') ~= ARGV[1] then return end
      ${EVEN_WHEN_FULL}
      redis.call('ZADD', due, ARGV[2], (select(2, split(room))))
      redis.call('HSET', room, 'due', ARGV[2], 'mark', ARGV[3])`,

    keepStanding: `
      if redis.call('HEXISTS', KEYS[1], 'head') == 1 then redis.pcall('HSET', KEYS[1], 'standing', ARGV[1]) end`,

    attend: `${common}
      local room, me, mine = KEYS[1], ARGV[1], ARGV[2]
      local now = redis.call('HMGET', room, 'head', 'watchers', 'at:' .. me)
      if not now[1] then return false end
      local bucket = split(room)
      local living, attendances, gone = {}, {}, {}
      for process in string.gmatch(now[2] or '', '%S+') do
        if process ~= me then
          if redis.call('PUBSUB', '${keys.isCluster ? "SHARDNUMSUB" : "NUMSUB"}', inbox(bucket, process))[2] > 0 then
            living[#living + 1] = process
            attendances[#attendances + 1] = redis.call('HGET', room, 'at:' .. process)
          else
            gone[#gone + 1] = 'at:' .. process
          end
        end
      end
      if mine ~= '' then
        living[#living + 1] = me
        attendances[#attendances + 1] = mine
      end
      if #gone > 0 or mine ~= (now[3] or '') then
        redis.call('HDEL', room, 'watchers', 'at:' .. me, unpack(gone))
        local watchers = table.concat(living, ' ')
        if #living > 0 then redis.call('HSET', room, 'watchers', watchers) end
        if mine ~= '' then redis.call('HSET', room, 'at:' .. me, mine) end
        tell(room, watchers, me, 'attendance', '')
      end
      return { now[1], attendances }`,

    announce: `${common}
      tell(KEYS[1], redis.call('HGET', KEYS[1], 'watchers'), ARGV[1], 'announced', ARGV[2])`,
  };
}
