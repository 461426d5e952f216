import type { Locator, Page } from "playwright-core";

export const result = (page: Page) => page.getByRole("region", { name: "Result" });
export const log = (page: Page) => page.getByRole("log", { name: "Match log" });
export const yourTurn = (page: Page) => page.locator(".turn", { hasText: "Your turn" });
export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** The cards that can be played now. */
export const playable = (page: Page) => page.locator("button.duel-card.playable");

type Press = "click" | "tap" | ((control: Locator) => Promise<void>);

/** Casts if it can, else learns up to three spells, else rests. Ends when the log shows the move. */
export async function playTurn(page: Page, how: Press = "click") {
  const press = (control: Locator) => (typeof how === "string" ? control[how]() : how(control));
  await playable(page).first().waitFor();
  const cards = await playable(page).allTextContents();
  const known = await page.locator("button.duel-card", { hasText: /^Cast / }).count();
  const wanted = [/^Cast /, ...(known < 3 ? [/^Learn /] : []), /^ (Rest|Pass)/];
  const index = wanted.map((kind) => cards.findIndex((text) => kind.test(text))).find((found) => found >= 0)!;
  const steps = await log(page).locator("p").count();
  await press(playable(page).nth(index));
  // On a phone, that only chose the card.
  const reader = page.getByRole("region", { name: "Chosen" });
  if ((await reader.count()) > 0) await press(reader.locator(".primary"));
  await log(page).locator("p").nth(steps).waitFor();
}

/** Plays a page's turns until the match is over, or until it has played `most`. */
export async function playOn(page: Page, { most = Infinity, press = "click" as Press } = {}) {
  for (let played = 0; played < most; played++) {
    await yourTurn(page).or(result(page)).waitFor();
    if (await result(page).isVisible()) return;
    await playTurn(page, press);
  }
}

export async function resign(page: Page) {
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await result(page).waitFor();
}

export async function abort(page: Page) {
  await button(page, "Abort").click();
  await button(page, "Yes, abort").click();
  await result(page).waitFor();
}
