import { expect } from "chai";
import type { Page } from "playwright-core";
import { NO_ANSWER, checkScreen, useBrowser } from "../support/browser.js";
import { BRAG, MOONRISE, REVERSI, hostGames } from "../support/outside-site.js";
import { must } from "../support/table.js";
import { button, result, yourTurn } from "./duel-steps.js";
import { roomIdOf, sees } from "./lobby-steps.js";
import { SIDEWAYS, UPRIGHT, expectToFitPhones } from "./phone-steps.js";

const expected = new RegExp(`${NO_ANSWER.source}|status of 404`);
const PHONE = { phone: true, viewport: UPRIGHT, expected };

describe("the party game, the card table and the board game in the browser", () => {
  const open = useBrowser();

  it("plays Moonrise on a shared screen, with phones that joined by the code, through a kill and into a rematch", async () => {
    const site = await hostGames([MOONRISE]);
    const screen = await open(site.url, { expected });
    await button(screen, "Invite a friend").click();
    await screen.getByLabel("Night seconds").fill("8");
    await screen.getByLabel("Night seconds").blur();
    await screen.locator(".room-code b", { hasText: /^[A-Z]{6}$/ }).waitFor();
    await checkScreen(screen, "moonrise-lobby");
    await screen.getByRole("link", { name: "Use as a shared screen" }).click();
    await button(screen, "Free this device's seat").click();
    await sees(screen, "Waiting for 5 more players.");
    const roomId = roomIdOf(screen);
    const code = (await screen.locator(".room-code b", { hasText: /^[A-Z]{6}$/ }).textContent())!;

    const players = [];
    for (const name of ["Ada", "Bram", "Cy", "Dagny of the Long Name", "Eve"]) players.push(await site.player(name));
    const phones: Page[] = [];
    for (const { token } of players.slice(0, 2)) {
      const phone = await open(site.url, { ...PHONE, token });
      const enter = async (typed: string) => {
        await phone.getByLabel("Room code").fill(typed);
        await phone.keyboard.press("Enter");
      };
      if (phones.push(phone) === 1) {
        await enter("AEIOUY");
        await sees(phone, "No room that takes players has that code.");
        await checkScreen(phone, "home-code");
      }
      await enter(` ${code[0]}${code.slice(1, 3).toLowerCase()} ${code.slice(3).toLowerCase()}. `);
      await button(phone, "Join as player").tap();
      await button(phone, "Ready").tap();
    }
    const rooms = [];
    for (const player of players) rooms.push(must(await player.joinRoom<any>(roomId, "player")).room as any);
    for (const room of rooms.slice(2)) must(await room.ready());
    await sees(screen, "Waiting for the host to be ready.");
    await checkScreen(screen, "shared-lobby");
    const seated = await open(`${site.url}/room/${roomId}?screen`, { token: players[0]!.token, expected });
    await button(screen, "Start when all are ready").click();

    await rooms[0].until(({ phase }: any) => phase === "playing");
    await rooms[4].until(({ phase }: any) => phase === "playing");
    const wolf = rooms.find(({ view }) => view.role === "wolf");
    for (const [at, phone] of phones.entries()) await sees(phone, `You are a ${rooms[at].view.role}.`);
    for (const page of [screen, seated]) await sees(page, "A secret turn");
    for (const page of [screen, seated]) await sees(page, "The village sleeps");
    expect(await seated.locator(".board").innerHTML()).to.equal(await screen.locator(".board").innerHTML());
    await expectToFitPhones(phones[0]!, "moonrise-night");
    await seated.close();

    await sees(screen, "Talk it over, and vote.");
    const voter = rooms[0] === wolf ? phones[1]! : phones[0]!;
    const vote = async (phone: Page) => {
      const name = wolf.state.seats[wolf.seatId].name;
      if (rooms[phones.indexOf(phone)] === wolf) return button(phone, "Nobody").tap();
      await phone.getByRole("button", { name: new RegExp(`^${name}`) }).tap();
      await button(phone, `Vote for ${name}`).press("Enter");
    };
    await site.crash(async () => {
      await voter.getByText("Reconnecting…").waitFor();
      await vote(voter);
    });
    await screen.getByRole("img", { name: "Votes: 1" }).waitFor();
    await checkScreen(screen, "shared-moonrise");
    await checkScreen(voter, "moonrise-day");
    await expectToFitPhones(voter, "moonrise-day");
    await vote(phones.find((phone) => phone !== voter)!);
    for (const room of rooms.slice(2)) must(await room.act({ event: "choose", payload: { seatId: wolf.seatId } }));
    await sees(screen, "The last wolf is gone.");
    await result(voter).getByText("Victory").waitFor();
    await checkScreen(voter, "moonrise-result");

    await button(voter, "Rematch").tap();
    await screen.getByRole("list", { name: "Who has come" }).waitFor();
    for (const room of rooms) {
      const { roomId: next } = must(await room.rematch()) as any;
      must(await players[rooms.indexOf(room)]!.joinRoom(next));
    }
    await sees(screen, "The village sleeps");
    expect(screen.url()).to.equal(`${voter.url()}?screen`);
  });

  it("fits a village of twelve on a phone", async () => {
    const site = await hostGames([MOONRISE]);
    const ada = await site.player("Ada");
    const { roomId } = must(await ada.createRoom("moonrise" as string, { nightSeconds: 1 }));
    const { room } = must(await ada.joinRoom(roomId, "player"));
    for (let bots = 0; bots < 11; bots++) must(await room.addBot("player", "easy"));
    const page = await open(`${site.url}/room/${roomId}`, { ...PHONE, token: ada.token });
    await button(page, "Ready").tap();
    await page
      .getByRole("list", { name: "The village" })
      .getByText(/votes|out/)
      .first()
      .waitFor();
    await expectToFitPhones(page, "moonrise-twelve");
  });

  it("joins a running table of Brag, plays a hand through a kill, is kept to one table, and leaves", async () => {
    const site = await hostGames([BRAG]);
    const players = [];
    for (const name of ["Ada", "Bram", "Cy", "Dagny of the Long Name", "Eve"]) players.push(await site.player(name));
    const { roomId } = must(await players[0]!.createRoom("brag" as string, { turnSeconds: 300 }));
    const rooms: any[] = [];
    for (const player of players) rooms.push(must(await player.joinRoom<any>(roomId, "player")).room);
    for (const room of rooms) must(await room.ready());

    const page = await open(site.url, PHONE);
    await page.getByRole("link", { name: /Join.*1 player seat free/ }).tap();
    await button(page, "Join as player").waitFor();
    await sees(page, "Pot 5");
    await expectToFitPhones(page, "brag-watching");
    await button(page, "Join as player").tap();
    await sees(page, "Your purse: 150");
    for (const room of rooms) {
      const call = () => room.isMyTurn && void room.act({ event: "call", payload: {} });
      room.on("change", call);
      call();
    }
    await yourTurn(page).waitFor();
    const cards = page.getByRole("group", { name: "Your cards" }).locator(".card");
    const held = await cards.allTextContents();
    expect(held).to.have.length(2);
    await checkScreen(page, "brag");
    await expectToFitPhones(page, "brag");
    const won = new Promise((resolve) =>
      rooms[0].on("change", ({ events, state }: any) => events.at(-1)?.type === "won" && resolve({ events, state })),
    );
    await site.crash(async () => {
      await page.getByText("Reconnecting…").waitFor();
      await button(page, "Raise to 6").tap();
    });
    const { events, state } = (await won) as any;
    expect(events.at(-1).message).to.contain("The pot of 36 goes to");
    expect(state.board.shown.player6.map(String)).to.eql(held);

    await page.goto(`${site.url}/play/brag`);
    await page.getByRole("heading", { name: "You have a seat already" }).waitFor();
    await page.getByRole("link", { name: "Go to the seat that you have" }).waitFor();
    await checkScreen(page, "brag-second-seat");
    await page.getByRole("link", { name: "Go to the seat that you have" }).tap();
    await button(page, "Leave").waitFor();
    for (const room of rooms) must(await room.leaveSeat());
    await sees(page, "Nobody is to move");
    await button(page, "Leave").tap();
    await button(page, "Yes, leave").tap();
    await result(page).getByText("Everyone has left, so the match is over.").waitFor();
  });

  it("plays Reversi by touch and by key, with a take-back, a kill and a draw by agreement", async () => {
    const site = await hostGames([REVERSI]);
    const black = await open(site.url, { token: (await site.player("Ada")).token, expected });
    await button(black, "Invite a friend").click();
    await sees(black, "Reversi lobby");
    const white = await open(black.url(), { ...PHONE, viewport: SIDEWAYS, token: (await site.player("Bram")).token });
    await button(white, "Join as white").tap();
    for (const page of [white, black]) await button(page, "Ready").click();

    await button(black, "Play D3").focus();
    for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await black.keyboard.press(key);
    await button(white, "C4, black").waitFor();
    await button(black, "Take back").click();
    await sees(white, "Ada asks to take a move back.");
    await checkScreen(white, "reversi");
    await expectToFitPhones(white, "reversi");
    await button(white, "Accept").tap();
    await button(black, "Play F5").click();
    await button(white, "Play F6").waitFor();
    await site.crash(async () => {
      await white.getByText("Reconnecting…").waitFor();
      await button(white, "Play F6").tap();
    });
    await button(black, "F6, white").waitFor();
    expect(await black.getByRole("list", { name: "Discs" }).locator("b").allTextContents()).to.eql(["3", "3"]);

    await button(black, "Chat").click();
    await black.getByLabel("Message").fill("A draw?");
    await checkScreen(black, "reversi-chat");
    await button(white, "Offer a draw").tap();
    await button(black, "Accept").click();
    await result(white).getByRole("heading", { name: "Draw" }).waitFor();
    await result(white).getByRole("link", { name: "Replay" }).tap();
    await button(white, "Step forward").tap();
    await button(white, "C4, black").waitFor();
    await checkScreen(white, "reversi-replay");
  });
});
