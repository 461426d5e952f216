import type { Page } from "playwright-core";

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const sees = (page: Page, text: string | RegExp) => page.locator("main").getByText(text).waitFor();
export const roomIdOf = (page: Page) => new URL(page.url()).pathname.split("/")[2]!;

/** Presses a button of a game on the home page. */
export const press = (page: Page, game: string, name: string) =>
  region(page, game).getByRole("button", { name }).click();

/** The same player, in another tab of the same browser. */
export async function secondTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(path, page.url()).href);
  return tab;
}
