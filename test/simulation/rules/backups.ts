// A backup that is made while the servers run, against what docs/backup.md promises.
import { versionsIn } from "../../support/receipts.js";
import { type History, peopleIn, sum } from "../history.js";
import type { MemoryStore } from "../memory-store.js";

/** What no backup has, and what a restore writes anew. */
const NOT_COPIED = /^(address|address-key|address-id|place|rate|lease|heartbeat|format|hall|room-key)(:|$)/;

export async function checkBackup(history: History) {
  const { world, fleet } = history;
  const { store } = fleet;
  const { expect } = history;
  const versions = new Map([...store.rooms].map(([roomId, { version }]) => [roomId, version]));
  const [records, replays] = [new Map(store.records), [...store.replays.keys()]];
  world.tell("a backup begins");
  const file = await fleet.backUp(() => world.sleep(world.between(0, world.chance(0.01) ? 1500 : 10)));
  world.tell("the backup ends");
  const spare = await world.standStill(fleet.restore(file));

  const addresses = [...store.records.keys()].flatMap(
    (key) => (key.startsWith("address:") && history.read(key, store)?.address) || [],
  );
  expect(!addresses.some((address) => file.includes(address)), "A backup has nothing about addresses");
  for (const [key, record] of records) {
    if (store.records.get(key) === record && store.get(key) && !NOT_COPIED.test(key))
      expect(spare.get(key) === record.text, "A backup has every record", key);
  }
  for (const roomId of replays) {
    const isThere = spare.replays.has(roomId) || spare.rooms.get(roomId.replace(".secrets", ""))?.entries.size;
    expect(isThere || !store.replays.has(roomId), "A backup has every replay", roomId);
  }
  for (const [roomId, version] of versions) {
    const isThere = spare.rooms.has(roomId) ? spare.rooms.get(roomId)!.version >= version : !store.rooms.has(roomId);
    expect(isThere, "A backup has every answered move", roomId);
  }
  for (const [roomId, { version, head, base, first, entries, answers }] of spare.rooms) {
    const isWhole =
      entries.size === 0
        ? base === version && spare.replays.has(roomId)
        : entries.size === version - first + 1 && entries.get(version)!.startsWith(head);
    const keys = [...history.matches.get(roomId)!.keys].filter(([, key]) => key.version <= version);
    const stored = versionsIn(answers.values(), entries, base);
    expect(isWhole && (entries.size === 0 || stored.size === keys.length), "Each room in a backup is whole", roomId);
  }

  const ended = [...spare.rooms.keys()].filter((roomId) => stateIn(spare, roomId).result);
  const server = fleet.serveAlone(spare);
  await world.sleep(7000);
  checkResults(history, spare, ended);
  server.kill(0, null);
}

/** A finished room always has a snapshot of its end. */
function stateIn(store: MemoryStore, roomId: string) {
  return JSON.parse(store.rooms.get(roomId)!.snapshot).record.state;
}

/** Once a server has run on the restored store. */
function checkResults(history: History, spare: MemoryStore, ended: string[]) {
  const { expect } = history;
  const matchesOf = (playerId: string): any[] => history.read(`history:${playerId}`, spare)?.matches ?? [];
  for (const roomId of ended) {
    const { state } = history.matches.get(roomId)!;
    const people = peopleIn(state);
    if (!state.rated || state.result.reason !== "points") continue;
    if (people.some((id) => history.facts.has(`cheat ${id}`) || history.facts.has(`may be erased ${id}`))) continue;
    for (const playerId of people) {
      const { ratedRooms } = history.read(`player:${playerId}`, spare) ?? {};
      // A guest who came during the backup may not be in it.
      if (!ratedRooms) continue;
      const counts = [ratedRooms, matchesOf(playerId).map((one) => one.roomId)].map(
        (roomIds: string[]) => roomIds.filter((id) => id === roomId).length,
      );
      expect(String(counts) === "1,1", "A match is rated once after a restore", roomId, playerId, counts);
    }
  }
  for (const playerId of history.lines.keys()) {
    const { skills, ratedRooms } = history.read(`player:${playerId}`, spare) ?? {};
    const rated = matchesOf(playerId).filter(({ game, ratingChange }) => game === "secrets" && ratingChange !== null);
    if (!skills?.secrets || !ratedRooms.every((roomId: string) => ended.includes(roomId))) continue;
    // A refund or an erasure that was under way may be in the backup partly.
    if (history.facts.has(`may be erased ${playerId}`)) continue;
    const others = matchesOf(playerId).flatMap(({ others }) => others.map((other: any) => other.playerId));
    if ([playerId, ...others].some((id) => history.facts.has(`cheat ${id}`))) continue;
    const points = Math.round((skills.secrets.mu - 25) * 40);
    expect(
      points === sum(rated.map(({ ratingChange }) => ratingChange)),
      "A restored rating is the sum of its matches",
      playerId,
    );
  }
}
