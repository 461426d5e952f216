import type { Outcome } from "#shared/engine/core/outcome.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import type { Game } from "#shared/engine/driver/game.js";
import type { RoomRecord } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { arranged } from "#shared/engine/room/attendance.js";
import { neededClock } from "#shared/engine/room/clocks.js";
import type { Core } from "#server/core/core.js";
import { later } from "#server/core/rooms/schedule.js";
import type { Job } from "#server/core/jobs/jobs.js";
import { newCache } from "#server/platform/cache.js";
import { CALLED_OFF, KEPT_APART } from "#server/core/seating/room-maker.js";
import { shownAs } from "#server/core/players/players.js";
import { newRoomId, randomBelow } from "#server/platform/ids.js";
import { type Claim, type Search, SEARCH_LIFETIME_MS, type Searches } from "./searches.js";
import type { WaitingLists, Entry } from "./waiting-lists.js";
import { groupUp, inSeatOrder } from "./grouping.js";

/** How many of a game's longest waiting one pass looks at, which bounds its cost however many wait. */
const WINDOW = 240;
const PASS_EVERY_MS = 500;
/** For how long two who could not be put together are not tried again. */
const APART_MS = 30_000;
const AFTER_REFUSAL_MS = 3000;

export function pairingKey(roomId: string): string {
  return `pairing ${roomId}`;
}

/** Makes the room of a claim. Safe to repeat, so any process can finish it for a matchmaker that died. */
export function makeRoomFor({ maker, settings, now }: Core, game: string, { roomId, group }: Claim): Promise<Outcome> {
  const payers = group.map(({ playerId }) => playerId);
  const build = (rules: Game): Outcome<{ record: RoomRecord }> => {
    const opened = Table.open(
      rules,
      payers[0] as string,
      rules.quickMatch?.rated ? { turnSeconds: neededClock(rules) } : {},
    );
    if (!opened.ok) return opened;
    group.forEach((player, at) =>
      opened.table.run({ type: "sit", player, side: rules.quickMatch?.sides[at] ?? "" }, 0),
    );
    // Choosing what to bring takes longer.
    const { state, secret } = arranged(
      opened.table.record,
      later(now(), settings.readySeconds * (rules.loadout ? 2 : 1)),
    );
    const askedSides = Object.fromEntries(
      group.flatMap(({ playerId, side }) => (side === null ? [] : [[playerId, side]])),
    );
    return {
      ok: true,
      record: {
        state: { ...state, quickMatch: true, rated: rules.quickMatch?.rated === true },
        secret: { ...secret, askedSides },
      },
    };
  };
  // For longer than the searches that point to it.
  return maker.make({ key: pairingKey(roomId), lifetimeMs: 2 * SEARCH_LIFETIME_MS, roomId, game, payers, build });
}

/** The job that puts a game's waiting players together. One that dies halfway can match nobody twice. */
export function matchmaker(core: Core, lists: WaitingLists, searches: Searches): Job {
  const { rooms, maker, players, online, ports, now } = core;
  const apart = newCache<true>(10_000, APART_MS);
  const pairKey = (...pair: string[]): string => pair.sort().join(" ");

  async function keepApart(playerIds: string[]): Promise<void> {
    for (const pair of playerIds.flatMap((one, at) => playerIds.slice(at + 1).map((other) => [one, other])))
      if (await maker.refuseGroup(pair)) apart.set(pairKey(...pair), true);
  }

  /** A slow copy of a command may have stored a search that its twin had ended, and not yet have taken it back. */
  async function isWanted(playerId: string, search: Search | null): Promise<boolean> {
    if (!search?.commandKeys.length) return search !== null;
    const spent = (await players.get(playerId))?.commandKeys ?? [];
    if (search.commandKeys.some((key) => !spent.includes(key))) return true;
    await searches.drop(playerId, search);
    return false;
  }

  async function match(game: string, entries: Entry[]): Promise<boolean> {
    const playerIds = entries.map(({ playerId }) => playerId);
    const group = await Promise.all(
      entries.map(async ({ playerId, side }) => ({
        ...shownAs(playerId, (await players.get(playerId)) ?? { name: ERASED_NAME }),
        side,
      })),
    );
    const claim = { roomId: newRoomId(), at: now(), group };
    const claimed = await Promise.all(entries.map((entry) => searches.claim(entry, claim)));
    const wanted = await Promise.all(playerIds.map((playerId, at) => isWanted(playerId, claimed[at] ?? null)));
    const made = wanted.includes(false) ? null : await makeRoomFor(core, game, claim);
    if (made === KEPT_APART) await keepApart(playerIds);
    // Those who can have no room go to the back, or enough of them would hide everyone else from each pass.
    const place = made && made !== CALLED_OFF ? now() + (made === KEPT_APART ? 0 : AFTER_REFUSAL_MS) : undefined;
    // An entry that could not be claimed is listed again by its own process, if its player still waits.
    await Promise.all(
      entries.map((entry, at) =>
        claimed[at] && !made?.ok ? searches.release(entry.playerId, claim.roomId, place) : lists.set(entry, false),
      ),
    );
    await online.tell("search", playerIds);
    return made?.ok === true;
  }

  return async (game) => {
    const found = rooms.game(game);
    const sides = found.ok ? found.game.quickMatch?.sides : undefined;
    const kinds = [null, ...new Set(sides)];
    const share = Math.max(sides?.length ?? 1, Math.floor(WINDOW / kinds.length));
    const fronts = await Promise.all(kinds.map((side) => lists.front(game, side, share)));
    const living = await lists.livingProcesses();
    const entries = fronts.flat().sort((one, other) => one.place - other.place);
    // Their searches are left to expire: a process that had only stalled lists its players again.
    const dead = entries.filter(({ processId }) => !living.includes(processId));
    await Promise.all(dead.map((entry) => lists.set(entry, false)));
    if (dead.length > 0)
      await online.tell(
        "search",
        dead.map(({ playerId }) => playerId),
      );
    const due = entries.filter((entry) => !dead.includes(entry) && entry.place <= now());
    const groups =
      sides && !ports.refuseNewMatch() ? groupUp(due, sides, now(), (...pair) => apart.has(pairKey(...pair))) : [];
    const matched = await Promise.all(groups.map((group) => match(game, inSeatOrder(group, sides ?? [], randomBelow))));
    if (entries.length === 0 && living.length === 0) return null;
    return dead.length > 0 || matched.includes(true) ? now() : now() + PASS_EVERY_MS;
  };
}
