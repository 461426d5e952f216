import type { Game } from "#shared/core/game.js";
import type { ChatMessage, RematchOffer } from "#shared/protocol/messages.js";
import { FaultLog, type Log } from "./log.js";
import { Metrics } from "./metrics.js";
import { History } from "./players/history.js";
import { Hosting } from "./players/hosting.js";
import { Players } from "./players/players.js";
import { QuickMatch } from "./players/quick-match.js";
import { Ratings } from "./players/ratings.js";
import { SavedArmies } from "./players/saved-armies.js";
import { Bots } from "./rooms/bots.js";
import { Chat } from "./rooms/chat.js";
import { Duties } from "./rooms/duties.js";
import { Heartbeat } from "./rooms/heartbeat.js";
import { Rematches } from "./rooms/rematches.js";
import { Replays } from "./rooms/replays.js";
import { Rooms } from "./rooms/rooms.js";
import { Timekeeper } from "./rooms/timekeeper.js";
import type { Settings } from "./settings.js";
import { openStore } from "./store/open.js";
import type { Store } from "./store/store.js";

const TRIM_REPLAYS_EVERY_MS = 60_000;

/** All that the sockets and the routes stand on. */
export interface Services {
  settings: Settings;
  games: readonly Game[];
  metrics: Metrics;
  faults: FaultLog;
  store: Store;
  rooms: Rooms;
  replays: Replays;
  chat: Chat;
  rematches: Rematches;
  players: Players;
  hosting: Hosting;
  quickMatch: QuickMatch;
  ratings: Ratings;
  history: History;
  savedArmies: SavedArmies;
  /** Runs work that nobody waits for. Whatever fails there is tried again by a timer, or was only a hint. */
  inBackground(work: Promise<unknown>): void;
  /** Sets the clocks going. */
  start(): void;
  close(): Promise<void>;
}

/** Opens the store and wires everything over it together. */
export async function openServices(settings: Settings, games: readonly Game[], log: Log): Promise<Services> {
  const metrics = new Metrics();
  const faults = new FaultLog(log);
  let phase: "opening" | "open" | "closed" = "opening";
  const store = await openStore(settings, (error) => {
    metrics.storeErrors.inc();
    if (phase === "open") faults.storeFailed(error);
  });
  phase = "open";
  const inBackground = (work: Promise<unknown>): void =>
    void work.catch((error) => phase === "open" && faults.report(error));

  const logs = store.rooms;
  const gamesById = new Map(games.map((game) => [game.id, game]));
  const replays = new Replays(store, settings);
  const expect = (due: number): void => timekeeper.expect(due);
  const rooms = new Rooms({ logs, replays, games: gamesById, settings, metrics, expect }, inBackground);
  const chat = new Chat(store, rooms, Math.max(settings.matchIdleSeconds * 2000, 86_400_000));
  const rematches = new Rematches(store, rooms);
  rooms.news = {
    finished: (audience) => inBackground(chat.retell(audience, audience.viewers)),
    announced: (audience, text) => {
      const news = JSON.parse(text) as { chat?: ChatMessage; rematch?: RematchOffer };
      if (news.chat) chat.deliver(audience, [news.chat]);
      if (news.rematch) rematches.deliver(audience, news.rematch);
    },
  };

  const players = new Players(store.records, settings);
  const ratings = new Ratings(store, players);
  const history = new History(players, ratings);
  const quickMatch = new QuickMatch(store.records, rooms, players, inBackground);

  const bots = new Bots(settings.botThreads, log, metrics);
  const heartbeat = new Heartbeat(store.records, () => inBackground(duties.repayWatchedRooms()));
  const duties: Duties = new Duties({
    rooms,
    logs,
    replays,
    heartbeat,
    bots,
    settings,
    recordResult: (roomId, { at, record: { state } }) => history.record(roomId, gamesById.get(state.game), state, at),
    dropBelongings: async (roomId) => void (await Promise.all([chat.drop(roomId), ratings.drop(roomId)])),
  });
  const timekeeper = new Timekeeper(logs, heartbeat, duties, inBackground);
  const trimming = setInterval(() => inBackground(replays.trim()), TRIM_REPLAYS_EVERY_MS).unref();

  metrics.gauge("rooms", "Rooms in the store, over all processes.", () => logs.count().catch(() => NaN));
  metrics.gauge("rooms_in_memory", "Rooms that this process has a copy of.", () => rooms.inMemory);
  metrics.gauge("rooms_watched", "Rooms that have viewers on this process.", () => rooms.watched);

  return {
    ...{
      settings,
      games,
      metrics,
      faults,
      store,
      rooms,
      replays,
      chat,
      rematches,
      players,
      quickMatch,
      ratings,
      history,
    },
    hosting: new Hosting(store.records, rooms, settings),
    savedArmies: new SavedArmies(players),
    inBackground,
    start: () => timekeeper.expect(Date.now()),
    close: async () => {
      phase = "closed";
      clearInterval(trimming);
      timekeeper.stop();
      quickMatch.close();
      rooms.close();
      await bots.close();
      await store.close();
    },
  };
}
