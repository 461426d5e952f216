import { LONGEST_CATCH_UP } from "#server/store/store.js";
import type { Keys } from "./keys.js";

/*
 * A room is one hash, so that it is there whole or not at all:
 *
 *   head, version        where the log ends
 *   0, 1, 2, ...         the entries
 *   snapshot, base       the room as it stood at version `base`
 *   c:<command key>      what a command was answered
 *   due, mark            when it next needs attention, and what was done last
 *   listed               its member in the bucket's `list`
 *   watchers, at:<id>    the processes that have viewers, and who those are
 *
 * A bucket's `due` set may name a room too early, but never too late. That spares most appends a write to it.
 *
 * Redis does not roll a failed script back. At `maxmemory` it refuses a script's first write if that could take up
 * room, and nothing after it, so the order of writes matters here.
 */

/** Lets a script that frees memory in the end go on when Redis is full. */
export const EVEN_WHEN_FULL = `redis.call('DEL', KEYS[1] .. ':none')`;

export type RoomScriptName =
  | "append"
  | "read"
  | "entries"
  | "compact"
  | "remove"
  | "claimDue"
  | "postpone"
  | "count"
  | "list"
  | "attend"
  | "announce";

export function roomScripts(keys: Keys): Record<RoomScriptName, string> {
  const common = `
    local function split(room) return string.match(room, '^(.-}:)room:(.*)$') end
    local function inbox(bucket, process) return ${keys.isCluster ? "bucket" : `'${keys.prefix}'`} .. 'inbox:' .. process end
    local function tell(room, watchers, me, kind, body)
      if not watchers or watchers == me then return end
      local bucket, id = split(room)
      for process in string.gmatch(watchers, '%S+') do
        if process ~= me then
          redis.call('${keys.isCluster ? "SPUBLISH" : "PUBLISH"}', inbox(bucket, process), kind .. ' ' .. id .. ' ' .. body)
        end
      end
    end
    local function begins(entry, head) return entry and string.sub(entry, 1, #head + 1) == head .. ' ' end
    local function range(room, from, to)
      local fields = {}
      for version = from, to do fields[#fields + 1] = version end
      return #fields == 0 and fields or redis.call('HMGET', room, unpack(fields))
    end
  `;

  return {
    append: `${common}
      local me, refused, at, call = ARGV[1], {}, 2, redis.call
      for index, room in ipairs(KEYS) do
        local after, head, version, due, extras, command = string.match(ARGV[at], '^(%S*) (%S+) (%S+) (%S+) (.)(.*)')
        local entry = ARGV[at + 1]
        at = at + 2
        local answer, snapshot, order, summary = version, '', '', ''
        if extras == '+' then
          answer, snapshot, order, summary = unpack(ARGV, at, at + 3)
          at = at + 4
        end
        local now = call('HMGET', room, 'head', 'due', 'watchers', command)
        if (now[1] or '') ~= after or now[4] then
          if not begins(call('HGET', room, version), head) then refused[#refused + 1] = index - 1 end
        else
          if command == '' then
            call('HSET', room, 'head', head, 'version', version, 'due', due, version, entry)
          else
            call('HSET', room, 'head', head, 'version', version, 'due', due, version, entry, command, answer)
          end
          if snapshot ~= '' then call('HSET', room, 'snapshot', snapshot, 'base', version) end
          if not now[2] or tonumber(due) < tonumber(now[2]) then
            local bucket, id = split(room)
            call('ZADD', bucket .. 'due', 'LT', due, id)
          end
          if order ~= '' then
            local list = split(room) .. 'list'
            call('ZREM', list, call('HGET', room, 'listed') or '')
            call('HSET', room, 'listed', summary)
            if summary ~= '' then call('ZADD', list, order, summary) end
          end
          if now[3] and now[3] ~= me then tell(room, now[3], me, 'appended', after .. ' ' .. entry) end
        end
      end
      return refused`,

    read: `${common}
      local room, known, head = KEYS[1], tonumber(ARGV[1]), ARGV[2]
      local now = redis.call('HMGET', room, 'head', 'version', 'base', ARGV[3])
      if not now[1] then return false end
      if now[1] == head then return { false, {}, now[4] } end
      local version = tonumber(now[2])
      if known and version - known <= ${LONGEST_CATCH_UP} and begins(redis.call('HGET', room, known), head) then
        return { false, range(room, known + 1, version), now[4] }
      end
      return { redis.call('HGET', room, 'snapshot'), range(room, now[3] + 1, version), now[4] }`,

    entries: `${common}
      local room, from = KEYS[1], tonumber(ARGV[1])
      if redis.call('HEXISTS', room, 0) == 0 then return false end
      return range(room, from, math.min(from + ARGV[2] - 1, redis.call('HGET', room, 'version')))`,

    compact: `
      local room = KEYS[1]
      local now = redis.call('HMGET', room, 'head', 'version')
      if now[1] ~= ARGV[1] then return end
      local last = tonumber(now[2])
      for from = 0, last, 1000 do
        local fields = {}
        for version = from, math.min(from + 999, last) do fields[#fields + 1] = version end
        redis.call('HDEL', room, unpack(fields))
      end
      redis.call('HSET', room, 'snapshot', ARGV[2], 'base', now[2])`,

    remove: `${common}
      local room = KEYS[1]
      local bucket, id = split(room)
      local now = redis.call('HMGET', room, 'head', 'listed', 'watchers')
      if now[1] and now[1] ~= ARGV[2] then return 0 end
      redis.call('UNLINK', room)
      redis.call('ZREM', bucket .. 'due', id)
      redis.call('ZREM', bucket .. 'list', now[2] or '')
      tell(room, now[3], ARGV[1], 'removed', '')
      return 1`,

    claimDue: `
      local now, lease, most, claimed = ARGV[1], ARGV[2], tonumber(ARGV[3]), {}
      for _, index in ipairs(KEYS) do
        for _, id in ipairs(redis.call('ZRANGEBYSCORE', index, '-inf', now, 'LIMIT', 0, most)) do
          ${EVEN_WHEN_FULL}
          local room = string.sub(index, 1, -4) .. 'room:' .. id
          local stored = redis.call('HMGET', room, 'due', 'mark')
          if stored[1] and tonumber(stored[1]) > tonumber(now) then
            redis.call('ZADD', index, stored[1], id)
          else
            redis.call('ZADD', index, lease, id)
            if stored[1] then redis.call('HSET', room, 'due', lease) end
            claimed[#claimed + 1] = { id, stored[2] or '' }
          end
        end
      end
      return claimed`,

    postpone: `${common}
      local room = KEYS[1]
      if redis.call('HGET', room, 'head') ~= ARGV[1] then return end
      ${EVEN_WHEN_FULL}
      local bucket, id = split(room)
      redis.call('HSET', room, 'due', ARGV[2], 'mark', ARGV[3])
      redis.call('ZADD', bucket .. 'due', ARGV[2], id)`,

    count: `
      local count = 0
      for _, index in ipairs(KEYS) do count = count + redis.call('ZCARD', index) end
      return count`,

    list: `
      local most, rows = tonumber(ARGV[2]), {}
      for _, list in ipairs(KEYS) do
        local lowest = rows[most] and rows[most][1] or '-inf'
        local found = redis.call('ZREVRANGEBYSCORE', list, '(' .. ARGV[1], lowest, 'WITHSCORES', 'LIMIT', 0, most)
        for at = 1, #found, 2 do rows[#rows + 1] = { found[at + 1], found[at], tonumber(found[at + 1]) } end
        table.sort(rows, function(one, other) return one[3] > other[3] end)
        for at = #rows, most + 1, -1 do rows[at] = nil end
      end
      return rows`,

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
