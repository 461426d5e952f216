import { expect } from "chai";
import type { Page } from "playwright-core";
import { connect } from "#sdk/index.js";
import { buildClient, useBrowser } from "../support/browser.js";
import { onCleanUp } from "../support/clean-up.js";
import { startProxy } from "../support/proxy.js";
import { serve } from "../support/server.js";
import { must } from "../support/table.js";
import { log, yourTurn } from "./duel-steps.js";

const ROUND_TRIP_MS = 300;

/**
 * Notes, in each frame from the next press on, where a piece belongs and how far it is drawn from where it stood.
 * The first also says what the log held, which only the server fills.
 */
async function follow(page: Page, piece: string) {
  await page.evaluate(`{
    const piece = document.querySelector(${JSON.stringify(piece)});
    const offset = () => {
      const [own, around] = [piece, piece.parentElement].map((one) => one.getBoundingClientRect());
      return [own.x - around.x, own.y - around.y];
    };
    const [start, place, lines] = [offset(), piece.style.cssText, () => document.querySelector("[role=log]").textContent];
    const told = lines();
    window.seen = [];
    const note = () => {
      const away = Math.round(Math.hypot(...offset().map((value, at) => value - start[at])));
      seen.push({ hasMoved: piece.style.cssText !== place, isAnswered: lines() !== told, away });
      requestAnimationFrame(note);
    };
    for (const type of ["keydown", "click"]) addEventListener(type, () => requestAnimationFrame(note), { once: true });
  }`);
  return async () => {
    await page.waitForFunction(() => (globalThis as any).seen.filter((frame: any) => frame.isAnswered).length > 30);
    return page.evaluate<{ hasMoved: boolean; isAnswered: boolean; away: number }[]>("seen");
  };
}

function expectAtOnce(frames: { hasMoved: boolean; isAnswered: boolean; away: number }[]) {
  expect(frames[0]).to.include({ hasMoved: true, isAnswered: false });
  expect(frames.filter(({ hasMoved }) => !hasMoved)).to.eql([]);
  const way = frames.map(({ away }) => away);
  expect(way).to.eql(way.toSorted((one, other) => one - other));
  expect(way.at(-1)).to.be.above(20);
}

describe("a move on a slow link", () => {
  const open = useBrowser();

  async function play(game: string, options: object, sides: string[]) {
    const server = await serve({ clientDir: await buildClient() });
    const clients = await Promise.all(sides.map(() => connect(server.url)));
    onCleanUp(() => clients.forEach((client) => client.close()));
    const { roomId } = must(await clients[0]!.createRoom(game, { turnSeconds: 0, ...options }));
    const rooms = [];
    for (const [at, client] of clients.entries()) rooms.push(must(await client.joinRoom<any>(roomId, sides[at])).room);
    for (const room of rooms) must(await room.ready());
    for (const room of rooms) await room.until(({ phase }) => phase === "playing");
    const at = rooms.findIndex((room) => room.isMyTurn);
    const proxy = await startProxy([server.port]);
    const page = await open(`${proxy.url}/room/${roomId}`, {
      token: clients[at]!.token,
      reducedMotion: "no-preference",
    });
    await yourTurn(page).waitFor();
    await log(page).locator("p").first().waitFor();
    proxy.replyDelayMs = ROUND_TRIP_MS;
    return { page, proxy, room: rooms[at]! };
  }

  const emptyHouse = { rules: "classic", floorplan: ["G....", ".....", ".....", ".....", "....E"] };

  it("is drawn in the frame after the press in the mansion, and never jumps back", async () => {
    const { page } = await play("mansion", emptyHouse, ["explorer"]);
    const frames = await follow(page, ".mansion-token.me");
    await page.keyboard.press("ArrowLeft");
    expectAtOnce(await frames());
  });

  it("is drawn in the frame after the press in the skirmish, and never jumps back", async () => {
    const { page } = await play("skirmish", {}, ["hero", "enemy"]);
    await page.keyboard.press("n");
    await page.locator(".skirmish-token.chosen").waitFor();
    const frames = await follow(page, ".skirmish-token.chosen");
    await page.locator(".skirmish-cell.reachable").first().click();
    expectAtOnce(await frames());
  });

  it("is taken back when it is refused, and the page says why", async () => {
    const { page, proxy, room } = await play("mansion", emptyHouse, ["explorer"]);
    const token = page.locator(".mansion-token.me");
    // The page misses that this player's other tab has moved, and so sends a step for a turn that is over.
    proxy.replyDelayMs = 3000;
    must(await room.move({ direction: "up" }));
    const before = await token.getAttribute("style");
    await page.keyboard.press("ArrowLeft");
    expect(await token.getAttribute("style")).not.to.equal(before);
    await page.locator(".notices p").first().waitFor();
    const { row, col } = room.state.board.players.explorer1;
    expect(await token.getAttribute("style")).to.include(`--row: ${row}; --col: ${col};`);
  });
});
