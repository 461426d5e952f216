import { type Signal, signal } from "@preact/signals";
import type { GameCard, GameScreens } from "./game-ui.js";

/** Every folder in `games/` that has a `card.ts` is a game. */
export const GAME_CARDS = Object.values(
  import.meta.glob<GameCard>("../../games/*/card.ts", { eager: true, import: "default" }),
).sort((one, other) => one.order - other.order);

export function cardOf(game: string): GameCard | undefined {
  return GAME_CARDS.find((card) => card.id === game);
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
