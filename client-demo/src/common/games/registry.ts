import { type Signal, signal } from "@preact/signals";
import type { GameInfo } from "#sdk/index.js";
import type { GameCard, GameScreens } from "./game-ui.js";
import { outsideCard } from "./outside/card.js";
import { fetchJson } from "#client/common/session/fetched.js";

/** Every folder in `games/` that has a `card.ts` is a built-in game. */
const BUILT_IN = Object.values(import.meta.glob<GameCard>("../../games/*/card.ts", { eager: true, import: "default" }));

const hosted = signal<GameCard[] | null>(null);
const infos = signal<GameInfo[]>([]);
/** The games that have a daily, and its title. */
export const dailies = signal<{ game: string; title: string }[]>([]);

/** A built-in game with a host's own catalogue. */
function variantCard(base: GameCard, { id, title, description }: GameInfo): GameCard {
  async function load(): Promise<GameScreens> {
    const answer = await fetchJson(`/api/catalogue?game=${id}`);
    if (!answer.ok) throw new Error(answer.error.message);
    return base.load({ id, catalogue: answer.value });
  }
  return { ...base, id, title, blurb: description ?? base.blurb, load };
}

/** The games that share the page at this path. */
export function cardsWithPage(path: string): GameCard[] {
  return gameCards().filter(({ page }) => page?.path === path);
}

/** Takes in what `GET /api/games` gave. */
export function learnGames(games: GameInfo[]): void {
  infos.value = games;
  dailies.value = games.flatMap(({ id, daily }) => (daily ? { game: id, title: daily.title } : []));
  hosted.value = games.map((info) => {
    const card = BUILT_IN.find(({ id }) => id === (info.basedOn ?? info.id));
    return card && info.basedOn ? variantCard(card, info) : (card ?? outsideCard(info));
  });
}

export function knowsGames(): boolean {
  return hosted.value !== null;
}

/** The games that this server hosts, in the order in which they were named to it. */
export function gameCards(): GameCard[] {
  return hosted.value ?? [];
}

/** A built-in game that is no longer hosted is found too, for the sake of its replays. */
export function cardOf(game: string): GameCard | undefined {
  return [...gameCards(), ...BUILT_IN].find((card) => card.id === game);
}

/** What the server says of a game that it hosts. */
export function infoOf(game: string): GameInfo | undefined {
  return infos.value.find(({ id }) => id === game);
}

export function titleOf(game: string): string {
  return cardOf(game)?.title ?? game;
}

const loaded = new Map<GameCard, Signal<GameScreens | "loading" | "failed">>();

/** A game's screens, fetched on first use. A component that asks is drawn again when they arrive. */
export function screensOf(card: GameCard): GameScreens | "loading" | "failed" {
  const known = loaded.get(card);
  if (known) return known.value;
  const screens = signal<GameScreens | "loading" | "failed">("loading");
  loaded.set(card, screens);
  card.load().then(
    (value) => (screens.value = value),
    () => (screens.value = "failed"),
  );
  return screens.value;
}
