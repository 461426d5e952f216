import { Accounts } from "./accounts/accounts.js";
import { addFeatureData } from "./accounts/feature-data.js";
import { FaultLog, type Log } from "./log.js";
import { Metrics } from "./metrics.js";
import { History } from "./profiles/history.js";
import { TurnNotices } from "./push/turn-notices.js";
import { RoomCreation } from "./matchmaking/room-creation.js";
import { OnlinePlayers } from "./players/online-players.js";
import { Players } from "./players/players.js";
import { Matchmaking } from "./matchmaking/matchmaking.js";
import { Ratings } from "./ratings/ratings.js";
import { SavedLoadouts } from "./players/saved-loadouts.js";
import { Bots } from "./bots/bots.js";
import { Budgets } from "./budgets/budgets.js";
import { ChatBudget } from "./budgets/chat-budget.js";
import { FullStore } from "./budgets/full-store.js";
import { RecordBudget } from "./budgets/record-budget.js";
import { RoomBudgets } from "./budgets/room-budgets.js";
import { Chat, type ChatNews } from "./chat/chat.js";
import { tellHost } from "./scheduler/tell-host.js";
import type { LoadedGame } from "./games/load.js";
import { Limits } from "./limits/limits.js";
import { ListWatchers } from "./lists/list-watchers.js";
import { RoomLists } from "./lists/room-lists.js";
import { keepSweeping, migrate } from "./migrations/migrate.js";
import { migrateWhenPossible } from "./migrations/when-possible.js";
import { playerSteps } from "./migrations/player-steps.js";
import { Moderation } from "./moderation/moderation.js";
import { MyRooms } from "./my-rooms/my-rooms.js";
import { DueTasks } from "./scheduler/due-tasks.js";
import { Heartbeat } from "./scheduler/heartbeat.js";
import type { RematchNews } from "./matchmaking/rematch/rematches.js";
import type { RoomContext } from "./rooms/cached-room.js";
import { Replays } from "./rooms/replays.js";
import { Rooms } from "./rooms/rooms.js";
import { snapshotFor } from "./rooms/seat-notices.js";
import type { StoredRoom } from "./rooms/stored-room.js";
import { GameTimers } from "./scheduler/game-timers.js";
import { Scheduler } from "./scheduler/scheduler.js";
import { UnwatchedMatches } from "./scheduler/unwatched-matches.js";
import type { Settings } from "./settings.js";
import { openStore } from "./store/open.js";
import type { Store } from "./store/store.js";

const TRIM_REPLAYS_EVERY_MS = 60_000;

/** All that the sockets and the routes stand on. */
export interface Services {
  settings: Settings;
  games: readonly LoadedGame[];
  metrics: Metrics;
  faults: FaultLog;
  store: Store;
  limits: Limits;
  budgets: Budgets;
  rooms: Rooms;
  replays: Replays;
  roomLists: RoomLists;
  listWatchers: ListWatchers;
  chat: Chat;
  players: Players;
  accounts: Accounts;
  moderation: Moderation;
  online: OnlinePlayers;
  roomCreation: RoomCreation;
  matchmaking: Matchmaking;
  ratings: Ratings;
  history: History;
  myRooms: MyRooms;
  turnNotices: TurnNotices;
  /** One for each game that has loadouts. */
  savedLoadouts: SavedLoadouts[];
  /** Runs work that nobody waits for. Whatever fails there is tried again by a timer, or was only a hint. */
  inBackground(work: Promise<unknown>): void;
  /** Sets the clocks going. */
  start(): void;
  close(): Promise<void>;
}

/** Opens the store and connects the features over it. */
export async function openServices(settings: Settings, games: readonly LoadedGame[], log: Log): Promise<Services> {
  const metrics = new Metrics();
  const faults = new FaultLog(log);
  let phase: "opening" | "open" | "closed" = "opening";
  const onStoreError = (error: Error): void => {
    metrics.storeErrors.inc();
    if (phase === "open") faults.storeFailed(error);
  };
  const store = await openStore(settings, onStoreError, (message) => log.warn(message), migrate);
  phase = "open";
  const report = (error: unknown): void => void (phase === "open" && faults.report(error));
  const inBackground = (work: Promise<unknown>): void => void work.catch(report);

  const limits = new Limits(settings, store);
  const { rooms: logs, now } = store;
  const gamesById = new Map(games.map((game) => [game.id, game]));
  const replays = new Replays(store, settings);
  const roomLists = new RoomLists(logs);
  const listWatchers = new ListWatchers(roomLists, inBackground);
  const beforeAppend: RoomContext["beforeAppend"] = (...change) => myRooms.beforeAppend(...change);
  const budgets = new Budgets(store, settings);
  const removeRoom = (roomId: string, room: StoredRoom): Promise<void> => dueTasks.remove(roomId, room);
  const roomBudgets = new RoomBudgets({ store, budgets, replays, settings, log, inBackground, removeRoom });
  const appended: RoomContext["appended"] = (room, due, before) => {
    scheduler.expect(due);
    timers.watch(room);
    roomBudgets.grew(room);
    myRooms.appended(room.id, before, room.stored as StoredRoom);
  };
  const wasClosed = (roomId: string): Promise<boolean> => moderation.closedRooms.has(roomId);
  const rooms = new Rooms(
    { logs, replays, games: gamesById, settings, metrics, now, beforeAppend, appended, wasClosed },
    {
      open: (...room) => roomBudgets.open(...room),
      reserve: (...space) => roomBudgets.reserve(...space),
      refuseAnother: async (playerId) => moderation.hall.refuseNewMatch() ?? roomBudgets.refuseAnother(playerId),
    },
    inBackground,
  );
  const players = new Players(store, settings);
  const chat = new Chat(
    store,
    rooms,
    new ChatBudget(budgets),
    players.erased,
    Math.max(settings.matchIdleSeconds * 2000, 86_400_000),
  );
  const ratings = new Ratings(store, players);
  const recordBudget = new RecordBudget(budgets, players.lifetimeMs);
  const history = new History(players, ratings, recordBudget);
  const online = new OnlinePlayers(store.bus);
  const myRooms: MyRooms = new MyRooms({ store, rooms, online, inBackground });
  const turnNotices = new TurnNotices({ store, players, settings, log, inBackground });
  const steps = playerSteps(games, { players, ratings, history, turnNotices });
  const stopMigrating = await migrateWhenPossible(store, steps, report);
  const mayMeet = (playerId: string, otherId: string): Promise<boolean> => moderation.blocks.mayMeet(playerId, otherId);
  const matchmaking = new Matchmaking({ store, settings, rooms, players, online, chat, mayMeet, inBackground });
  const accounts = new Accounts({ store, settings, players, online, budgets, rooms, myRooms, inBackground });
  addFeatureData({ store, players, rooms, myRooms, games, ratings, history, matchmaking });
  rooms.news = {
    lobbyChanged: (audience, before) => matchmaking.lobbyChanged(audience, before),
    finished: (audience) => inBackground(chat.retell(audience, audience.viewers)),
    announced: (audience, text) => {
      const news = JSON.parse(text) as ChatNews & RematchNews;
      chat.deliver(audience, [news.chat ?? []].flat());
      matchmaking.rematches.deliver(audience, news);
    },
  };

  const bots = new Bots({ settings, logs, log, metrics, now, inBackground });
  const unwatched = new UnwatchedMatches({ rooms, logs, settings, log, now, inBackground });
  const heartbeat = new Heartbeat(store, (partition) => inBackground(dueTasks.repayWatchedRooms(partition)));
  const timers = new GameTimers({ heartbeat, unwatched, now, report });
  const dueTasks: DueTasks = new DueTasks({
    rooms,
    logs,
    replays,
    roomBudgets,
    heartbeat,
    bots,
    settings,
    timers,
    unwatched,
    now,
    report,
    afterRollCall: (room, latecomers) => matchmaking.afterRollCall(room, latecomers),
    recordResult: async (room) => {
      const { at, record } = room.stored as StoredRoom;
      await matchmaking.callOffs.countMatch(room.id, record);
      if (record.state.result?.reason !== "aborted") await history.record(room.id, snapshotFor(room, null).state, at);
    },
    tellHost: (room) => tellHost(settings, room, log),
    tellTurn: (room, { record }) => turnNotices.tell(room.id, room.game?.title ?? record.state.game, record.state),
    removeRoomRecords: async (roomId, last) => {
      const ofPlayers = last ? [myRooms.removed(roomId, last), turnNotices.drop(roomId)] : [];
      await Promise.all([chat.drop(roomId), ratings.drop(roomId), ...ofPlayers]);
    },
  });
  const roomCreation = new RoomCreation(store, rooms, settings);
  const moderation: Moderation = new Moderation({
    store,
    settings,
    players,
    online,
    accounts,
    recordBudget,
    rooms,
    roomCreation,
    myRooms,
    matchmaking,
    dueTasks,
    chat,
    inBackground,
  });
  const scheduler = new Scheduler(store, heartbeat, dueTasks, inBackground);
  const fullStore = new FullStore({ store, rooms, budgets, roomBudgets, log, inBackground, removeRoom });
  const stopSweeping = keepSweeping(store, replays, inBackground);
  const trimming = setInterval(() => inBackground(replays.trim()), TRIM_REPLAYS_EVERY_MS).unref();

  metrics.gauge("rooms", "Rooms in the store, over all processes.", () => logs.count().catch(() => NaN));
  metrics.gauge("rooms_in_memory", "Rooms that this process has a copy of.", () => rooms.inMemory);
  metrics.gauge("rooms_watched", "Rooms that have viewers on this process.", () => rooms.watched);
  await moderation.hall.refresh().catch(report);

  return {
    settings,
    games,
    metrics,
    faults,
    store,
    limits,
    budgets,
    rooms,
    replays,
    roomLists,
    listWatchers,
    chat,
    players,
    accounts,
    online,
    matchmaking,
    ratings,
    history,
    myRooms,
    turnNotices,
    roomCreation,
    moderation,
    savedLoadouts: games.flatMap(({ loadout }) => (loadout ? new SavedLoadouts(players, recordBudget, loadout) : [])),
    inBackground,
    start: () => scheduler.expect(now()),
    close: async () => {
      phase = "closed";
      clearInterval(trimming);
      stopSweeping();
      stopMigrating();
      listWatchers.close();
      scheduler.stop();
      matchmaking.queue.close();
      timers.stop();
      unwatched.stop();
      fullStore.stop();
      rooms.close();
      limits.close();
      moderation.close();
      accounts.close();
      await Promise.all([bots.close(), turnNotices.close()]);
      await store.close();
    },
  };
}
