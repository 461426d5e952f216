import { expect } from "chai";
import { Redis } from "ioredis";
import type { Page } from "playwright-core";
import { ADMIN_TOKEN } from "../server/moderation/steps.js";
import { NO_ANSWER, checkScreen } from "../support/browser.js";
import { onCleanUp } from "../support/clean-up.js";
import { fixtureGame } from "../support/outside-site.js";
import { needs } from "../support/programs.js";
import { startRedis } from "../support/redis.js";
import { eventually } from "../support/server.js";
import { useSite } from "../support/site.js";
import { must } from "../support/table.js";
import { button, playable, result, yourTurn } from "./duel-steps.js";
import { expectOneScreen, noteScrolling } from "./phone-steps.js";

const FUSE = fixtureGame("fuse.js");
const pausedBar = (page: Page) => page.locator(".turn", { hasText: "Paused" });

type Site = ReturnType<typeof useSite>;

async function started(site: Site, game: string, sides: string[], options: object) {
  const players = await Promise.all(sides.map((_, at) => site.player(["Ada", "Bram"][at]!)));
  const { roomId } = must(await players[0]!.createRoom(game, options));
  const rooms = [];
  for (const [at, one] of players.entries()) rooms.push(must(await one.joinRoom(roomId, sides[at]!)).room);
  for (const room of rooms) must(await room.ready());
  const { token, playerId } = players[0]!;
  return { link: `/room/${roomId}`, token, playerId, rooms };
}

describe("a server's trouble in the browser", () => {
  const site = useSite();

  it("shows a fault to a player and to the host, who ends the match, and that is no draw", async () => {
    await site.configure({ games: [FUSE], adminToken: ADMIN_TOKEN });
    const { link, token } = await started(site, "fuse", ["player", "player"], { fault: "timer" });
    const page = await site.open("/", { token });
    await page.getByRole("link", { name: /Back to your seat.*Paused/ }).click();
    await page.locator(".advice", { hasText: "The match is paused, as the game has a fault." }).waitFor();
    expect(page.url()).to.equal(site.url + link);
    await checkScreen(page, "paused-fault");

    const host = await site.open("/admin", { expected: /40[13]/ });
    await host.getByLabel("Admin token").fill(ADMIN_TOKEN);
    await button(host, "Enter").click();
    await host.getByRole("region", { name: "1 paused: the game has a fault" }).getByText("Ada, Bram").waitFor();
    await checkScreen(host, "paused-admin");
    await button(host, "Resume").click();
    await page.getByRole("log").getByText("The match goes on.").waitFor();
    await pausedBar(page).waitFor();
    host.on("dialog", (dialog) => dialog.accept());
    await button(host, "End").click();
    await result(page).getByRole("heading", { name: "No result" }).waitFor();
  });

  it("does not list an abandoned match as a draw", async () => {
    await site.configure({ matchIdleSeconds: 1 });
    const { token, playerId, rooms } = await started(site, "duel", ["hero", "enemy"], { turnSeconds: 0 });
    for (const room of rooms) await room.leave();
    await eventually(async () => (await site.get(`/api/players/${playerId}`)).matches.length);
    const page = await site.open(`/player/${playerId}`, { token });
    await page.locator(".past-match", { hasText: /^No result.*was abandoned/ }).waitFor();
    await checkScreen(page, "abandoned-history");
  });

  it("says that a game is away, with the clock standing, and carries on when it is back", async () => {
    const games = [FUSE, "duel", "mansion", "skirmish"];
    await site.configure({ games });
    const fuse = await started(site, "fuse", ["player", "player"], { every: 600_000 });
    const duel = await started(site, "duel", ["hero", "enemy"], { rules: "classic", turnSeconds: 120 });
    const others = {
      mansion: await started(site, "mansion", ["explorer"], {}),
      skirmish: await started(site, "skirmish", ["hero", "enemy"], {}),
    };
    const [maker, entrant] = [await site.player("Cleo"), await site.player("Dov")];
    const created = await maker.send<{ tournamentId: string }>("createTournament", { game: "duel", format: "swiss" });
    const { tournamentId } = must(created);
    for (const one of [maker, entrant]) must(await one.tournaments.join(tournamentId));
    const matched = maker.next("matched");
    must(await maker.tournaments.start(tournamentId));
    const { roomId } = await matched;

    await site.configure({ games: [fixtureGame("trio.js")] });
    const away = await site.open(fuse.link, { token: fuse.token, expected: NO_ANSWER });
    await away.getByText("as the server does not have its game just now").waitFor();
    await checkScreen(away, "paused-away");
    const phone = await site.open(duel.link, {
      token: duel.token,
      expected: NO_ANSWER,
      phone: true,
      prepare: noteScrolling,
    });
    await pausedBar(phone).waitFor();
    const clock = await phone.getByRole("timer").textContent();
    expect(await playable(phone).count()).to.equal(0);
    await expectOneScreen(phone);
    await checkScreen(phone, "paused-duel");
    expect(await phone.getByRole("timer").textContent())
      .to.equal(clock)
      .and.match(/^[12]:\d\d/);
    for (const [game, { link, token }] of Object.entries(others)) {
      const page = await site.open(link, { token, phone: true, prepare: noteScrolling });
      await pausedBar(page).waitFor();
      await expectOneScreen(page);
      await checkScreen(page, `paused-${game}`);
      await page.close();
    }
    const lobby = await site.open(`/room/${roomId}`, { token: maker.token });
    await lobby.locator(".lobby-status", { hasText: "The match is paused" }).waitFor();
    expect(await lobby.getByRole("timer").count()).to.equal(0);
    await lobby.getByRole("link", { name: "Round 1" }).click();
    await lobby.getByText("Paused: the game is away").waitFor();
    await lobby.close();

    await site.configure({ games });
    await button(away, "Blow").waitFor();
    await yourTurn(away).waitFor();
    await playable(phone).first().waitFor();
  });

  describe("with a full store", () => {
    needs("redis");

    it("tells a player why their move waits, and then makes it", async () => {
      const { url } = await startRedis();
      const redis = new Redis(url);
      onCleanUp(() => redis.disconnect());
      await site.configure({ redisUrl: url, dataDir: undefined });
      const { link, token } = await started(site, "duel", ["hero", "enemy"], { rules: "classic", turnSeconds: 120 });
      const page = await site.open(link, { token });
      await playable(page).first().waitFor();
      await redis.config("SET", "maxmemory", "1");
      await playable(page).last().click();
      const notice = page.getByText("The server's store is full. Your move is kept");
      await notice.waitFor();
      await redis.config("SET", "maxmemory", "0");
      await page.getByText("Waiting for Bram").waitFor();
      await notice.waitFor({ state: "hidden" });
    });
  });
});
