// What budgets have counted is what is stored.
import { type History, hashOf, sum } from "../history.js";
import type { MemoryStore } from "../memory-store.js";
import { WRONG_PASSWORD } from "../person.js";
import type { Machine } from "../world.js";

const KB = 1024;
const ROOM = { setAside: 48 * KB, step: 32 * KB, perField: 96 };
const CHAT_COUNTS_FOR_MS = 29 * 86_400_000;
/** A posting that fails is tried again for this long. */
const REPEATED_FOR_MS = 50_000;
const bytesOf = (value: unknown) => (value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value)));

interface Write {
  part: "chat" | "records";
  playerId: string;
  item: string;
  bytes: number;
  at: number;
  store: MemoryStore;
  by: Machine;
  /** Whether its process met trouble before it could count this. */
  isShaken?: boolean;
  isExcused?: boolean;
}

export function budgetRules(history: History) {
  const { world, fleet } = history;
  const { expect } = history;
  const latest = new Map<string, Write>();
  const itemsByHash = new Map<string, string>();
  /** An address goes on paying for a while for a player who has moved from it, or whose address has been forgotten. */
  const addresses = new Map<string, string>();
  const movers = new Set<string>();
  const byMachine = new Map<Machine, Write[]>();

  const missedPostings: { ledger: string; by: Machine; at: number }[] = [];
  /** The ledgers to which a process died owing a posting. */
  const uncounted = new Set<string>();

  /** A full store takes no posting but 0, so a room that is archived then is given back whole. */
  const refusedWhenFull = new Set<string>();

  function counted(ledger: string, item: string) {
    const { amount = 0, until = 0 } = fleet.store.ledgers.get(ledger)?.get(hashOf(item, 10)) ?? {};
    return until > world.now ? amount : 0;
  }

  /** A full store takes no note of a sign-in's new address, which only the process that it came to then knows. */
  function hasMoved(playerId: string) {
    if (movers.has(playerId)) return true;
    const { username = "" } = history.read(`player:${playerId}`)?.account ?? {};
    const home = history.lines.get(playerId)?.[0]?.address;
    return history.asks
      .of(`login ${username.toLowerCase()}`, "connect")
      .some(({ payload, lines }) => payload.password !== WRONG_PASSWORD && lines[0]!.address !== home);
  }

  function isCounted({ part, playerId, item, bytes }: Write) {
    const byAddress = counted(`${part}:address:${history.read(`address:${playerId}`)?.address}`, item);
    return (
      counted(`${part}:player:${playerId}`, item) === bytes &&
      (byAddress === bytes || byAddress === 0 || hasMoved(playerId))
    );
  }

  function note(part: Write["part"], playerId: string, item: string, before: number, bytes: number) {
    if (before === bytes) return;
    const write = {
      part,
      playerId,
      item,
      bytes,
      at: world.now,
      store: fleet.store,
      by: fleet.caller,
      isExcused: fleet.caller.isDead,
    };
    latest.set(item, write);
    itemsByHash.set(hashOf(item, 10), item);
    byMachine.set(write.by, [...(byMachine.get(write.by) ?? []), write]);
  }

  function checkRooms() {
    for (const { roomId, ownerId, state, removedAt, madeAt, changedAt } of history.matches.values()) {
      const ledger = `rooms:player:${ownerId}`;
      const amount = counted(ledger, roomId);
      const room = fleet.store.rooms.get(roomId);
      const wasMissed = uncounted.has(ledger);
      if (history.isOld(removedAt)) {
        // A finished room counts until the time at which it would have gone by itself.
        const mayLinger = !history.isOld(removedAt, state.result ? 600_000 : 70_000) && (state.result || wasMissed);
        expect(amount === 0 || mayLinger, "A room that has gone counts in no budget", roomId);
        expect(!fleet.store.get(`chat:${roomId}`), "A room that has gone leaves no chat", roomId);
      }
      // A host's own room counts against nobody.
      if (state.heldFor && !ownerId) continue;
      if (!room || wasMissed || madeAt <= (history.facts.get("moved") ?? 0) || !history.isOld(changedAt, 10_000))
        continue;
      const keys = sum([...history.matches.get(roomId)!.keys.values()].map((key) => key.length + ROOM.perField));
      const log = sum([...room.entries.values()].map((entry) => Buffer.byteLength(entry) + ROOM.perField));
      const record = bytesOf(JSON.parse(room.snapshot).record);
      const isRight =
        room.entries.size === 0
          ? amount === record + keys || (amount === 0 && refusedWhenFull.has(ledger))
          : amount >= Math.max(ROOM.setAside, log + keys - ROOM.step) &&
            amount <= Math.max(ROOM.setAside, log + keys) + 2 * (record + log);
      expect(ownerId && isRight, "A room counts for what it stores", roomId, { amount, log, keys, record });
    }
  }

  return {
    written(key: string, beforeText: string | null, afterText: string | null) {
      const [, kind, id = ""] = /^(address|chat|blocks|history|daily|loadouts|saved):(.*)/.exec(key) ?? [];
      if (!kind) return;
      const [before, after] = [beforeText, afterText].map((text) => JSON.parse(text ?? "{}").value);
      if (kind === "address") {
        if (addresses.has(id) && (!before || addresses.get(id) !== after?.address)) movers.add(id);
        return void addresses.set(id, after?.address);
      }
      if (kind !== "chat") return note("records", id, `${kind} ${id}`, bytesOf(before), bytesOf(after));
      for (const speaker of new Set<string>([...(before ?? []), ...(after ?? [])].map(({ playerId }) => playerId))) {
        const said = (log: any[] = []) => sum(log.filter(({ playerId }) => playerId === speaker).map(bytesOf));
        note("chat", speaker, `${id} ${speaker}`, said(before), said(after));
      }
    },

    missed(name: string, ledger: string, by: Machine) {
      if (name === "post") missedPostings.push({ ledger, by, at: world.now });
      if (name === "post" && fleet.storeIs === "full") refusedWhenFull.add(ledger);
    },

    /** One that wrote nothing may post a size that another has changed since. It must then measure again, unless it dies. */
    posted(itemHash: string, amount: number) {
      const write = latest.get(itemsByHash.get(itemHash) ?? "");
      if (!write || write.bytes === amount) return;
      const by = fleet.caller;
      byMachine.set(by, [...(byMachine.get(by) ?? []), { ...write, at: world.now, by, isShaken: false }]);
    },

    /** A process that dies between a write and its posting leaves that item wrong until its next write. */
    troubled(machine: Machine) {
      for (const { ledger, by, at } of machine.isDead ? missedPostings : [])
        if (by === machine && world.now < at + REPEATED_FOR_MS) uncounted.add(ledger);
      for (const write of byMachine.get(machine) ?? []) {
        const isStalled = machine.stalledUntil > write.at && machine.stalledUntil < write.at + 13_000;
        write.isShaken ||= world.now < (isStalled ? machine.stalledUntil : write.at) + 500;
        if (!write.isShaken || !machine.isDead) continue;
        world.at(world.now + 100, null, () => {
          const last = latest.get(write.item)!;
          last.isExcused ||= !isCounted(last);
        });
      }
    },

    check() {
      for (const write of latest.values()) {
        const { part, playerId, item, bytes, at } = write;
        // No backup has the counts.
        if (write.isExcused || write.store !== fleet.store || history.facts.has(`erased ${playerId}`)) continue;
        if (at > world.now - 5000 || at < world.now - CHAT_COUNTS_FOR_MS) continue;
        const amounts = { stored: bytes, counted: counted(`${part}:player:${playerId}`, item) };
        expect(isCounted(write), "What a budget has counted is what is stored", playerId, item, amounts);
      }
      checkRooms();
    },
  };
}
