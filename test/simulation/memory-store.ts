import { RESEND_MS } from "#server/platform/clock.js";
import {
  type Append,
  FAIR_SHARE,
  type Hints,
  LONGEST_CATCH_UP,
  type Position,
  type Store,
  WHOLE_STORE,
} from "#server/platform/store/store.js";

export interface Room extends Position {
  base: number;
  first: number;
  snapshot: string;
  entries: Map<number, string>;
  answers: Map<string, string>;
  due: number;
  mark: string;
  listing: Append["listing"];
  standing: string | null;
  attendances: Map<Peer, string>;
}

/** One process's end of the store. */
export interface Peer {
  /** Runs one call, in one step, or fails. `mayGrow` says whether a full store refuses it. */
  call<Value>(name: string, key: string, mayGrow: boolean, work: () => Value): Promise<Value>;
  hint(deliver: () => void): void;
  isAlive(): boolean;
  hints?: Hints;
  topics?: Map<string, ((text: string) => void)[]>;
}

export interface Observer {
  appended(append: Append): void;
  removed(roomId: string): void;
  posted(item: string, amount: number): void;
  written(key: string, before: string | null, after: string | null): void;
}

function within<Key, Value>(map: Map<string, Map<Key, Value>>, name: string) {
  return map.get(name) ?? map.set(name, new Map()).get(name)!;
}

/** All that a store holds, in memory, for any number of processes. */
export class MemoryStore {
  readonly rooms = new Map<string, Room>();
  readonly records = new Map<string, { text: string; expiresAt: number }>();
  readonly rankings = new Map<string, Map<string, number>>();
  readonly ledgers = new Map<string, Map<string, { amount: number; until: number }>>();
  readonly replays = new Map<string, { at: number; parts: Buffer[]; owner?: string }>();
  /** By room: until when it cannot be made again. */
  readonly closed = new Map<string, number>();
  readonly peers = new Set<Peer>();
  readonly now: () => number;
  observer?: Observer;
  #recordBytes = 1000;

  constructor(now: () => number) {
    this.now = now;
  }

  get(key: string) {
    const record = this.records.get(key);
    return record && record.expiresAt > this.now() ? record.text : null;
  }

  connect(peer: Peer): Store {
    const { call } = peer;
    const topics = (peer.topics = new Map());
    this.peers.add(peer);
    return {
      description: "a store in memory",
      warnings: [],
      defaultArchiveBytes: 2 ** 29,
      now: this.now,
      usage: async () => ({ bytes: this.#recordBytes, limit: null }),
      ping: () => call("ping", "", false, () => undefined),
      close: async () => void this.peers.delete(peer),
      rooms: this.#roomLogs(peer),
      records: {
        get: (key) => call("get", key, false, () => this.get(key)),
        swap: (key, expected, next, lifetimeMs, evenWhenFull) =>
          call("swap", key, next !== null && !evenWhenFull, () => {
            const text = this.get(key);
            if (text !== expected) return text === next;
            this.#recordBytes += (next?.length ?? 0) - (this.records.get(key)?.text.length ?? 0);
            if (next === null) this.records.delete(key);
            else this.records.set(key, { text: next, expiresAt: this.now() + (lifetimeMs ?? Infinity) });
            this.observer?.written(key, text, next);
            return true;
          }),
      },
      rankings: {
        set: (name, member, score, onlyIf, evenWhenFull) =>
          call("rank", name, score !== null && !evenWhenFull, () => {
            const scores = within(this.rankings, name);
            const old = scores.get(member);
            if (onlyIf === "lower" ? (old ?? Infinity) <= score! : onlyIf !== undefined && old !== onlyIf) return false;
            if (score === null) scores.delete(member);
            else scores.set(member, score);
            return true;
          }),
        page: (name, offset, count) =>
          call("page", name, false, () =>
            this.#ranked(name)
              .reverse()
              .slice(offset, offset + count)
              .map(({ member }) => member),
          ),
        range: (name, query) =>
          call("range", name, false, () => {
            const ranked = this.#ranked(name, query);
            return (query.descending ? ranked.reverse() : ranked).slice(0, query.limit);
          }),
        count: (name, range) => call("count", name, false, () => this.#ranked(name, range).length),
      },
      ledgers: {
        post: (name, item, amount, until) =>
          call("post", name, amount > 0, () => {
            within(this.ledgers, name).set(item, { amount, until });
            this.observer?.posted(item, amount);
            return this.total(name);
          }),
        total: (name) => call("total", name, false, () => this.total(name)),
      },
      archive: {
        put: (roomId, at, parts, owner) =>
          call(
            "put",
            roomId,
            false,
            () => void (this.replays.has(roomId) || this.replays.set(roomId, { at, parts, owner })),
          ),
        get: (roomId, part) => call("part", roomId, false, () => this.replays.get(roomId)?.parts[part] ?? null),
        trim: (oldest, bytes) => call("trimReplays", "", false, () => this.#trimReplays(oldest, bytes)),
      },
      bus: {
        subscribe: (topic, listener) => topics.set(topic, [...(topics.get(topic) ?? []), listener]),
        publish: (topic, text) =>
          call("publish", topic, false, () => {
            for (const other of this.peers)
              other.hint(() => other.topics!.get(topic)?.forEach((listener) => listener(text)));
          }),
      },
    };
  }

  total(name: string) {
    let total = 0;
    const items = within(this.ledgers, name);
    for (const [item, { amount, until }] of items) {
      if (amount > 0 && until > this.now()) total += amount;
      else items.delete(item);
    }
    return total;
  }

  #ranked(name: string, { min = -Infinity, max = Infinity } = {}) {
    const ranked = [];
    for (const [member, score] of within(this.rankings, name))
      if (score >= min && score <= max) ranked.push({ member, score });
    return ranked.sort((one, other) => one.score - other.score || (one.member < other.member ? -1 : 1));
  }

  #trimReplays(oldest: number, bytes: number) {
    const sizeOf = (replays: [string, { parts: Buffer[] }][]) =>
      replays.reduce((sum, [, { parts }]) => parts.reduce((more, part) => more + part.length, sum), 0);
    for (const [roomId, { at }] of this.replays) if (at < oldest) this.replays.delete(roomId);
    while (sizeOf([...this.replays]) > bytes) {
      const all = [...this.replays].sort(([, one], [, other]) => one.at - other.at);
      const owners = new Set(all.flatMap(([, { owner }]) => owner ?? []));
      const [largest = []] = [...owners]
        .map((one) => all.filter(([, { owner }]) => owner === one))
        .sort((one, other) => sizeOf(other) - sizeOf(one));
      this.replays.delete((sizeOf(largest) > bytes * FAIR_SHARE ? largest : all)[0]![0]);
    }
  }

  #roomLogs(peer: Peer): Store["rooms"] {
    const { call } = peer;
    const onRoom = <Value, Otherwise>(
      name: string,
      roomId: string,
      otherwise: Otherwise,
      work: (room: Room) => Value,
    ) => call(name, roomId, false, () => (this.rooms.has(roomId) ? work(this.rooms.get(roomId)!) : otherwise));
    const holds = (room: Room | undefined, { version, head }: Position) =>
      room?.entries.get(version)?.startsWith(`${head} `) === true;
    const stretch = (room: Room, from: number, to: number) =>
      Array.from({ length: Math.max(0, Math.min(to, room.version) + 1 - from) }, (_, at) =>
        room.entries.get(from + at)!,
      );
    const tell = (room: Room, hint: (hints: Hints) => void) => {
      for (const other of room.attendances.keys())
        if (other !== peer) other.hint(() => other.hints && hint(other.hints));
    };
    const attendances = (room: Room) => [...room.attendances].flatMap(([other, text]) => (other.isAlive() ? text : []));
    const listed = (name: string) => [...this.rooms.values()].filter(({ listing }) => listing?.lists.includes(name));
    return {
      partitions: [WHOLE_STORE],
      partitionOf: () => WHOLE_STORE,
      listen: (hints) => void (peer.hints = hints),
      append: (append) =>
        call(
          append.after === null ? "create" : append.listing ? "relist" : "append",
          append.roomId,
          !append.evenWhenFull,
          () => {
            const { roomId, after, head, version, entry, due, answers, snapshot, listing } = append;
            let room = this.rooms.get(roomId);
            if ((room?.head ?? null) !== after) return holds(room, append);
            if (!room && (this.closed.get(roomId) ?? 0) > this.now()) return false;
            room ??= {
              first: 0,
              mark: "",
              listing: null,
              standing: null,
              entries: new Map(),
              answers: new Map(),
              attendances: new Map(),
            } as Room;
            this.rooms.set(roomId, Object.assign(room, { head, version, due }));
            room.entries.set(version, entry);
            if (answers) room.answers.set(`${answers[0]}`, answers[1]);
            if (snapshot !== null) Object.assign(room, { snapshot, base: version });
            if (listing) room.listing = listing.summary === null ? null : listing;
            this.observer?.appended(append);
            tell(room, (hints) => hints.appended(roomId, after!, entry));
            return true;
          },
        ),
      read: (roomId, known) =>
        onRoom("read", roomId, null, (room) => {
          if (room.head === known?.head) return { snapshot: null, entries: [], answers: [] };
          const follows = known && room.version - known.version <= LONGEST_CATCH_UP && holds(room, known);
          return {
            snapshot: follows ? null : room.snapshot,
            entries: stretch(room, (follows ? known.version : room.base) + 1, Infinity),
            answers: follows ? [] : [...room.answers.values()],
          };
        }),
      entries: (roomId, from, count) =>
        onRoom("entries", roomId, null, (room) => {
          const { first, entries } = room;
          if (!entries.has(0)) return null;
          return {
            first,
            entries:
              from > first
                ? stretch(room, from, from + count - 1)
                : [entries.get(0)!, ...stretch(room, first + 1, first + count - 1)],
          };
        }),
      trim: (roomId, position, opening) =>
        onRoom("trim", roomId, false, (room) => {
          if (position.version > room.base || !holds(room, position)) return false;
          for (const version of room.entries.keys()) if (version < position.version) room.entries.delete(version);
          room.entries.set(0, opening);
          room.first = position.version;
          return true;
        }),
      compact: (roomId, head, snapshot) =>
        onRoom("compact", roomId, undefined, (room) => {
          if (room.head === head) Object.assign(room, { snapshot, base: room.version, entries: new Map() });
        }),
      remove: (roomId, head, isClosed) =>
        onRoom("remove", roomId, true, (room) => {
          if (room.head !== head) return false;
          this.rooms.delete(roomId);
          if (isClosed) this.closed.set(roomId, this.now() + RESEND_MS);
          this.observer?.removed(roomId);
          tell(room, (hints) => hints.removed(roomId));
          return true;
        }),
      claimDue: (now, leaseUntil, most) =>
        call("claimDue", "", false, () => {
          const claimed = [];
          for (const [roomId, room] of this.rooms) if (room.due <= now) claimed.push({ roomId, room });
          claimed.sort((one, other) => one.room.due - other.room.due);
          return claimed
            .slice(0, most)
            .map(({ roomId, room }) => ((room.due = leaseUntil), { roomId, mark: room.mark }));
        }),
      postpone: (roomId, head, due, mark) =>
        onRoom(
          "postpone",
          roomId,
          undefined,
          (room) => void (room.head === head && Object.assign(room, { due, mark })),
        ),
      count: (list) =>
        call("countRooms", "", false, () => (list === undefined ? this.rooms.size : listed(list).length)),
      ids: () => call("ids", "", false, () => [...this.rooms.keys()]),
      list: (name, before, count) =>
        call("list", name, false, () =>
          listed(name)
            .map(({ listing, head, standing }) => ({
              order: listing!.order,
              summary: listing!.summary!,
              head,
              standing,
            }))
            .filter(({ order }) => order < before)
            .sort((one, other) => other.order - one.order)
            .slice(0, count),
        ),
      keepStanding: (roomId, standing) =>
        onRoom("keepStanding", roomId, undefined, (room) => void (room.standing = standing)),
      attend: (roomId, attendance) =>
        onRoom("attend", roomId, null, (room) => {
          const was = room.attendances.get(peer) ?? null;
          if (attendance === null) room.attendances.delete(peer);
          else room.attendances.set(peer, attendance);
          if (was !== attendance) tell(room, (hints) => hints.attendanceChanged(roomId));
          return { head: room.head, attendances: attendances(room) };
        }),
      attendances: (roomId) => onRoom("attendances", roomId, [], attendances),
      announce: (roomId, text) =>
        onRoom("announce", roomId, undefined, (room) => tell(room, (hints) => hints.announced(roomId, text))),
    };
  }

  /** With no delay and no fault. */
  direct(): Store {
    return this.connect({
      call: async (_name, _key, _mayGrow, work) => work(),
      hint: queueMicrotask,
      isAlive: () => true,
    });
  }

  /** What a backup reads and a restore writes. Others can write during each `pause`. */
  contents(pause = async () => {}) {
    const { rooms, records, rankings, replays, now } = this;
    const store = this.direct();
    const get = (key: string) => this.get(key);
    async function* slowly<Item>(items: Iterable<Item>) {
      await pause();
      for (const item of items) {
        yield item;
        await pause();
      }
    }
    const basics = { description: store.description, partitions: [WHOLE_STORE], now, close: store.close };
    const reader = {
      ...basics,
      size: async () => records.size,
      confirm: async () => undefined,
      record: store.records.get,
      marks: () => pause().then(() => new Map([...rooms].map(([roomId, { mark }]) => [roomId, mark]))),
      async *records(isWanted: (key: string) => boolean) {
        for await (const key of slowly([...records.keys()].filter(isWanted))) {
          const { text, expiresAt } = records.get(key) ?? { expiresAt: 0 };
          if (get(key)) yield { key, text, lifetimeMs: expiresAt === Infinity ? null : expiresAt - now() };
        }
      },
      async *ranks(only?: string) {
        for await (const name of slowly(only ? [only] : rankings.keys()))
          for (const [member, score] of [...(rankings.get(name) ?? [])]) yield { name, member, score };
      },
      async *rooms() {
        for await (const [roomId, { attendances: _, standing: __, entries, answers, ...room }] of slowly(rooms))
          yield { roomId, ...room, entries: [...entries], answers: [...answers] };
      },
      async *replays() {
        for await (const [roomId, { at, parts }] of slowly(replays)) yield { roomId, at, parts };
      },
    };
    const writer = {
      ...store,
      ...basics,
      isEmpty: async () => records.size === 0,
      putRoom: async ({ roomId, entries, answers, ...room }: any) =>
        void rooms.set(roomId, {
          ...room,
          standing: null,
          entries: new Map(entries),
          answers: new Map(answers),
          attendances: new Map(),
        }),
    };
    return { reader, writer };
  }
}
