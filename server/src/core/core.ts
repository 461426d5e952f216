import type { Settings } from "#server/platform/settings.js";
import { type Log, FaultLog } from "#server/platform/log.js";
import { Metrics } from "#server/platform/metrics.js";
import { Activity } from "#server/platform/activity.js";
import { StoreFull } from "#server/platform/store/store.js";
import { openStore } from "#server/platform/store/open.js";
import { Space } from "#server/platform/store/space.js";
import { Documents } from "#server/platform/store/documents.js";
import { evenWhenFull } from "#server/platform/store/trouble.js";
import { DAY_MS } from "#server/platform/clock.js";
import { migrate } from "./migrations/migrate.js";
import type { LoadedGame } from "./games/load.js";
import { guardOf } from "./games/guard.js";
import { AddressHashes } from "./limits/address-hashes.js";
import { Jobs } from "./jobs/jobs.js";
import { Hooks } from "./jobs/hooks.js";
import { defaultPorts } from "./ports.js";
import { Limits } from "./limits/limits.js";
import { Budgets } from "./budgets/budgets.js";
import { Players } from "./players/players.js";
import { Online } from "./players/online.js";
import { Replays } from "./rooms/replays.js";
import { Heartbeat } from "./rooms/heartbeat.js";
import { Openings } from "./rooms/openings.js";
import { RoomBudgets } from "./budgets/room-budgets.js";
import { Seats } from "./seating/seats.js";
import { Rooms } from "./rooms/rooms.js";
import { Scheduler } from "./scheduler/scheduler.js";
import { Readiness } from "./seating/readiness.js";
import { RoomMaker } from "./seating/room-maker.js";
import { Admission } from "./admission.js";
import { SavedData } from "./seating/saved-data.js";

/** All that a feature stands on. Each part is built from those above it. */
export type Core = Awaited<ReturnType<typeof openCore>>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The type is this list of parts.
export async function openCore(settings: Settings, games: readonly LoadedGame[], log: Log) {
  const [metrics, faults, activity, guard] = [new Metrics(), new FaultLog(log), new Activity(), guardOf(settings)];
  let isOpen = false;
  /** Logs a fault, unless the server has closed. */
  const report = (error: unknown, job?: string): void => void (isOpen && faults.report(error, job));
  /** Runs work that nobody waits for. Whatever fails there is tried again by a timer, or was only a hint. */
  const inBackground = (work: Promise<unknown>): void => void work.catch(report);
  const onStoreError = (error: Error): void => {
    metrics.storeErrors.inc();
    if (!isOpen) return;
    activity.touch();
    if (error instanceof StoreFull) space.writeRefused();
    faults.storeFailed(error);
  };
  activity.report = report;
  const store = await openStore(
    settings,
    onStoreError,
    (message) => log.warn(message),
    (opened) => migrate(opened, settings, log),
    activity,
  );
  const space: Space = new Space(store, settings, log);
  const addressHashes = new AddressHashes(store);
  isOpen = true;
  await Promise.all([space.measure(), addressHashes.refresh()]);
  const { rooms: logs, now } = store;
  const platform = {
    settings,
    games,
    log,
    metrics,
    activity,
    guard,
    store,
    logs,
    now,
    space,
    addressHashes,
    report,
    inBackground,
  };

  const jobs = new Jobs(platform);
  const hooks = new Hooks(jobs);
  const ports = defaultPorts();
  const limits = new Limits(settings, store, addressHashes);
  const budgets = new Budgets(platform);
  const players = new Players({ ...platform, hooks });
  const online = new Online(store.bus, jobs, report);
  const base = { ...platform, jobs, hooks, ports, limits, budgets, players, online };

  const replays = new Replays(store, settings);
  const heartbeat = new Heartbeat(base);
  const openings = new Openings(store, settings);
  const roomBudgets: RoomBudgets = new RoomBudgets({ ...base, replays, current: (roomId) => rooms.current(roomId) });
  const closedRooms = new Documents<true>(
    evenWhenFull(store.records),
    "closed-room",
    () => (settings.replayDays + 1) * DAY_MS,
  );
  const seats: Seats = new Seats(store, settings, (roomId) => rooms.current(roomId));
  const rooms: Rooms = new Rooms(
    {
      ...base,
      replays,
      heartbeat,
      games: new Map(games.map((game) => [game.id, game])),
      wasClosed: async (roomId) => (await closedRooms.get(roomId)) !== null,
      refuseCommand: (room, playerId) => roomBudgets.refuseCommand(room, playerId),
      seen: (room) => inBackground(openings.note(room)),
      beforeAppend: (roomId, before, after) => seats.beforeAppend(roomId, before, after),
      withLoan: (...command) => savedData.withLoan(...command),
      expect: (time) => scheduler.expect(time),
    },
    () => online.refreshEveryone(),
  );
  const savedData: SavedData = new SavedData({ ...base, rooms });
  const ofRooms = { ...base, savedData, replays, heartbeat, openings, roomBudgets, closedRooms, seats, rooms };
  const scheduler: Scheduler = new Scheduler(ofRooms);
  const readiness = new Readiness(store, rooms);
  rooms.listeners.push(scheduler, seats, readiness, savedData);

  metrics.gauge("rooms", "Rooms in the store, over all processes.", () => logs.count().catch(() => NaN));
  metrics.gauge("rooms_in_memory", "Rooms that this process has a copy of.", () => rooms.inMemory);
  metrics.gauge("rooms_watched", "Rooms that have viewers on this process.", () => rooms.watched);
  metrics.gaugeBy("reason", "rooms_paused", "Paused rooms in the store, over all processes.", () =>
    scheduler.pauses.counts(),
  );

  /** `stopping` runs while the store is still open. */
  const close = async (stopping: () => Promise<unknown>): Promise<void> => {
    isOpen = false;
    activity.stop();
    rooms.close();
    await Promise.all([scheduler.stop(), stopping()]);
    await store.close();
  };
  return { ...ofRooms, scheduler, readiness, maker: new RoomMaker(ofRooms), admission: new Admission(ofRooms), close };
}
