import { expect } from "chai";
import { type Visit, useBrowser } from "../support/browser.js";
import { HEIRLOOMS, fixtureGame, hostGames } from "../support/outside-site.js";
import { must } from "../support/table.js";
import { button } from "./duel-steps.js";

describe("a game's own screen", () => {
  const open = useBrowser();

  /** A match whose first player is also in a browser, in a hall under a path. */
  async function play(file: string, game: string, sides: string[], visit: Visit = {}) {
    const site = await hostGames([file], { PUBLIC_URL: "https://example.com/play" });
    const clients = await Promise.all(sides.map((_, at) => site.player(["Ada", "Bram", "Cleo"][at]!)));
    const { roomId } = must(await clients[0]!.createRoom(game));
    const rooms: any[] = [];
    for (const [at, client] of clients.entries()) rooms.push(must(await client.joinRoom<any>(roomId, sides[at])).room);
    for (const room of rooms) must(await room.ready());
    for (const room of rooms) await room.until(({ phase }: any) => phase === "playing");
    const prepare = (page: any) => page.addInitScript(`localStorage["duskhall/play.token"] = "${clients[0]!.token}"`);
    const page = await open(`${site.url}/room/${roomId}`, { prepare, ...visit });
    await page.locator(".own-screen button").first().waitFor();
    return { page, rooms, site };
  }
  const tally = (visit?: Visit) => play(fixtureGame("tally.js"), "tally", ["player", "player"], visit);

  it("sends one action for one gesture, unless the control repeats", async () => {
    const { page } = await tally({ hasTouch: true });
    const total = () => page.locator("output").textContent();
    await button(page, "Add").dblclick();
    expect(await total()).to.equal("1");
    await page.locator("canvas").dblclick();
    expect(await total()).to.equal("2");
    await button(page, "Drum").dblclick();
    expect(await total()).to.equal("4");
    await button(page, "Add").click();
    await button(page, "Add").click();
    expect(await total()).to.equal("6");

    const { x, y } = (await page.locator("canvas").boundingBox())!;
    const devTools = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (const after of [0, 0.15, 1]) {
      const touchPoints = [{ x: x + 20, y: y + 20 }];
      await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp: start + after });
      await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: start + after });
    }
    expect(await total()).to.equal("8");
  });

  it("bids once for a double click of the last bidder in Heirlooms, and keeps a tied hand through a reload", async () => {
    const { page, rooms } = await play(HEIRLOOMS, "heirlooms", ["heir", "heir", "heir"]);
    const [ada, ...others] = rooms;
    const bid = async (room: any, card: number) => must(await room.act({ event: "bid", payload: { card } }));
    for (let round = 1; ; round++) {
      for (const room of rooms) await room.until(({ turn }: any) => turn.number === round);
      const tied = ada.view.hand.find((card: number) => others.some(({ view }) => view.hand.includes(card)));
      for (const room of others) await bid(room, room.view.hand.includes(tied) ? tied : room.view.hand[0]);
      await page.getByText(`Round ${round} of`).waitFor();
      await button(page, `Bid ${tied ?? ada.view.hand[0]}`)
        .first()
        .click();
      await page.getByText(`Round ${round + 1} of`).waitFor();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      expect(await page.locator(".heirs .me").textContent()).to.include("thinking");
      if (tied !== undefined) break;
    }
    const seen = await page.locator(".whisper").textContent();
    expect(seen).to.match(/^(Bram|Cleo) holds \d, \d, \d, \d\./);
    await page.reload();
    await page.locator(".whisper").getByText(seen!).waitFor();
    expect(ada.view.bid).to.equal(null);
  });

  it("may use what game libraries need, and no inline or foreign script", async () => {
    const { page, site } = await tally({ expected: /Content Security Policy|font|OTS/i });
    const foreign = `${site.url.replace("127.0.0.1", "localhost")}/games/tally/screen/main.js`;
    // In a timer, as what a debugger runs itself may use eval.
    const breaches = await page.evaluate(`new Promise((done, fail) => setTimeout(() => (async () => {
      const breaches = [];
      addEventListener("securitypolicyviolation", (one) => breaches.push(one.effectiveDirective + " " + one.blockedURI.split(":")[0]));
      const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
      const settled = (element) => new Promise((done) => (element.onload = element.onloadeddata = element.onerror = done));
      const blob = (text, type) => URL.createObjectURL(new Blob([text], { type }));

      const picture = blob('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "image/svg+xml");
      await add("img", { src: picture }).decode();
      await Promise.all([fetch(picture), fetch("data:,text")]);
      await new Promise((done, fail) => Object.assign(new Worker(blob("postMessage(1)", "text/javascript")), { onmessage: done, onerror: fail }));
      await WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
      await new FontFace("own", "url(data:font/woff2;base64,AAAA)").load().catch(() => {});
      await settled(add("audio", { src: "data:audio/wav;base64,AAAA" }));
      add("style", { textContent: "output { order: 7 }" });
      if (getComputedStyle(document.querySelector("output")).order !== "7") throw new Error("The style is ignored.");

      add("script", { textContent: "window.hasRun = true" });
      add("p", { innerHTML: '<b onclick="window.hasRun = true"></b>' }).firstChild.click();
      try { eval("window.hasRun = true") } catch {}
      for (const src of ["data:text/javascript,hasRun=true", blob("hasRun=true", "text/javascript"), "${foreign}"])
        await settled(add("script", { src }));
      while (breaches.length < 6 && !window.hasRun) await new Promise(requestAnimationFrame);
      return window.hasRun ?? breaches.sort();
    })().then(done, fail)))`);
    expect(breaches).to.eql([
      "script-src eval",
      "script-src-attr inline",
      ...["blob", "data", "http", "inline"].map((source) => `script-src-elem ${source}`),
    ]);
  });
});
