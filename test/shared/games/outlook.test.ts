import { expect } from "chai";
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import type { RoomState } from "#shared/engine/protocol/state.js";
import { outlookOf } from "#shared/engine/room/outlook.js";
import { resultSentence } from "#shared/engine/room/result-words.js";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { scoresOf } from "../../../scripts/outlook/scores.js";
import { type Setting, forecastsOf, selfPlay } from "../../../scripts/outlook/self-play.js";
import * as settings from "../../../scripts/outlook/settings.js";
import { must, startTable } from "../../support/table.js";

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

describe("the outlook", () => {
  const kinds: Record<string, (random: Random) => Setting> = {
    "duels at any health": settings.duelAtAnyHealth,
    "duels of any teams": settings.duelOfAnyTeams,
    "classic duels": (random) => settings.duelOfAnyTeams(random, "classic"),
    "skirmishes at any limit": settings.skirmishAtAnyLimit,
    "mansions of any kind": settings.anyMansion,
  };
  for (const [kind, settingOf] of Object.entries(kinds)) {
    it(`is whole percents that follow from the board alone, all through ${kind}`, () => {
      for (const seed of seeds(12)) {
        const setting = settingOf(new QuickRandom(seed));
        for (const { outlook, board } of selfPlay(setting, "normal", seed).positions) {
          const { chances, leader, message } = outlook!;
          const percents = Object.values(chances).map((chance) => Math.round(chance * 100));
          expect(percents.map((percent) => percent / 100)).to.eql(Object.values(chances));
          expect(percents[0]! + percents[1]!).to.equal(100);
          expect(leader).to.equal(Object.keys(chances).find((side) => chances[side]! >= 0.55) ?? null);
          expect(message).to.include(leader?.slice(0, 4) ?? "tie");
          const copy = { board: JSON.parse(JSON.stringify(board)), result: null, seats: {} };
          expect(outlookOf(setting.game, copy)).to.eql(outlook);
        }
      }
    });
  }

  // Fails when the rules have changed enough to need `npm run outlook:fit`.
  const targets = [
    { setting: settings.duel(), matches: 600, brier: 0.22, lateCalls: 0.75 },
    { setting: settings.skirmish(), matches: 200, brier: 0.16, lateCalls: 0.9 },
  ];
  for (const { setting, matches, ...target } of targets) {
    it(`foretells a ${setting.game.id} between normal bots`, () => {
      const scores = scoresOf(seeds(matches).map((seed) => forecastsOf(setting, "normal", seed)));
      expect(scores.brier).to.be.at.most(target.brier);
      expect(scores.lateCalls).to.be.at.least(target.lateCalls);
    });
  }

  it("favours 100 health over 25, where the head count is a tie", () => {
    const { state } = startTable(duelGame, ["hero", "enemy"], { seed: 1 });
    const board = structuredClone(state.board) as any;
    board.people.enemy1.health = 25;
    const outlook = outlookOf(duelGame, { ...state, board })!;
    expect(board.status).to.equal("It's currently a tie!");
    expect(outlook).to.include({ leader: "hero", message: "The heroes are currently winning!" });
    expect(outlook.chances.hero).to.be.within(0.9, 0.99);
  });

  it("is certain once one explorer is out, and then says how many escaped", () => {
    const table = startTable(mansionGame, ["explorer", "explorer"], { floorplan: ["...", "..E", "..."] });
    const action = { event: "move", payload: { direction: "right" } };
    must(table.run({ type: "act", playerId: "explorer1", action }, 0));
    expect(table.state.outlook).to.deep.include({ chances: { explorers: 1, mansion: 0 }, leader: "explorers" });
    must(table.run({ type: "resign", playerId: "explorer2" }, 0));
    expect(table.state.outlook!.message).to.equal("The explorers won: 1 of 2 escaped.");
  });

  it("becomes the result, whoever was ahead", () => {
    const table = startTable(duelGame, ["hero", "hero", "enemy"], { heroes: 2, enemies: 1 });
    expect(table.state.outlook!.leader).to.equal("hero");
    for (const playerId of ["hero1", "hero2"]) must(table.run({ type: "resign", playerId }, 0));
    expect(table.state.outlook).to.eql({
      chances: { hero: 0, enemy: 1 },
      leader: "enemy",
      message: "The enemies won by resignation.",
    });
  });

  it("has no leader after a draw, or a match that was called off", () => {
    const { state } = startTable(skirmishGame, ["hero", "enemy"]);
    const ended = (reason: string) =>
      outlookOf(skirmishGame, { ...state, result: { winner: null, reason, winners: [] } });
    expect(ended("draw")).to.deep.include({ chances: { hero: 0.5, enemy: 0.5 }, leader: null });
    expect(ended("draw")!.message).to.match(/^It was a draw: /);
    expect(ended("aborted")).to.include({ leader: null, message: "The match was called off." });
  });

  it("names the players of a game that has no words of its own, however many there are", () => {
    const seats = { player1: { name: "Ada" }, player2: { name: "Bram" }, player3: { name: "Cy" } };
    const state = { board: {}, result: null, seats } as unknown as RoomState;
    const game = { outlook: () => ({ chances: { player1: 1, player2: 4, player3: 1 } }) };
    expect(outlookOf(game, state)).to.eql({
      chances: { player1: 0.17, player2: 0.66, player3: 0.17 },
      leader: "player2",
      message: "Bram is currently winning!",
    });
    const result = { winner: "player", reason: "guessed", winners: ["player1", "player3"] };
    expect(outlookOf(game, { ...state, result })).to.eql({
      chances: { player1: 0.5, player2: 0, player3: 0.5 },
      leader: null,
      message: "Ada and Cy won.",
    });
    expect(resultSentence({ ...state, result })).to.equal("Ada and Cy win.");
    for (const winner of ["flood", "the flood"])
      expect(resultSentence({ ...state, result: { ...result, winner, winners: [] } })).to.equal("The flood wins.");
    expect(outlookOf({}, state)).to.equal(null);
  });
});
