import { expect } from "chai";
import { DAY_MS } from "#server/platform/clock.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { type TestPlayer, player, startDuel } from "../../support/player.js";
import { duelBetween } from "../../support/rated.js";
import { getJson, serve } from "../../support/server.js";
import { must, startTable } from "../../support/table.js";

const SLOW = { turnSeconds: 86_400 };

describe("a holiday", () => {
  cleansUp();

  it("holds a shared turn's clock only while its player has yet to move, and gives back just the time away", () => {
    const table = startTable(mansionGame, ["explorer", "explorer"], { ...SLOW, floorplan: ["...", "...", "..E"] });
    const days = () => table.state.turn!.deadline! / DAY_MS;
    const move = (playerId: string, day: number) =>
      must(table.run({ type: "act", playerId, action: table.legalActions(playerId)[0]! }, day * DAY_MS));
    const holiday = (until: number, day: number) =>
      must(table.run({ type: "holiday", seatId: "explorer1", until: until * DAY_MS }, day * DAY_MS));
    holiday(5.25, 0.25);
    expect(days()).to.equal(6);
    move("explorer1", 2);
    expect(days()).to.equal(2.75);
    move("explorer2", 2.5);
    expect(days()).to.equal(6.25);
    holiday(3, 3);
    expect(days()).to.equal(4);
  });

  it("is told to the opponent in each slow game, also one that begins later, and touches no live one", async () => {
    const { url } = await serve();
    const { roomId, hero, enemy } = await startDuel(url, SLOW);
    const live = await duelBetween([hero, enemy], { turnSeconds: 600 });
    const { deadline } = hero.state(roomId).turn;
    const { until } = await hero.must("startHoliday", { days: 3 });
    const isAway = ({ seats }: any) => seats.hero1.holidayUntil === until;
    expect((await enemy.sees(roomId, isAway)).turn.deadline - deadline).to.be.closeTo(3 * DAY_MS, 60_000);
    expect(enemy.all("diff").at(-1).events[0].message).to.equal("hero 0 is on holiday, and their clock stands still.");
    await enemy.sees(await duelBetween([hero, enemy], SLOW), isAway);
    expect(hero.state(live).seats.hero1).not.to.have.property("holidayUntil");
    await hero.must("endHoliday", {});
    expect(hero.state(roomId).turn.deadline - deadline).to.be.within(0, 60_000);
  });

  it("is ten days in a year, of which a begun day counts whole and a command that comes twice counts once", async () => {
    const { url } = await serve();
    const ada: TestPlayer = await player(url);
    await ada.must("rename", { name: "Ada" });
    expect(await ada.must("startHoliday", { days: 4, commandId: "away" })).to.include({ daysLeft: 6 });
    expect(await ada.code("startHoliday", { days: 1 })).to.equal("WRONG_PHASE");
    moveClock(1.5 * DAY_MS);
    expect(await ada.must("endHoliday", {})).to.include({ until: null, daysLeft: 8 });
    expect(await ada.must("startHoliday", { days: 4, commandId: "away" })).to.include({ until: null, daysLeft: 8 });
    expect((await ada.send("startHoliday", { days: 9 })).error.message).to.equal(
      "days: you have 8 days of holiday left",
    );
    moveClock(366 * DAY_MS);
    expect((await getJson(`${url}/api/me/holiday`, { authorization: `Bearer ${ada.token}` })).body).to.eql({
      until: null,
      daysLeft: 10,
    });
  });
});
