import { expect } from "chai";
import { findAddress } from "#cli/common/address.js";
import { refuseStrayFlag } from "#cli/play/flags.js";
import { render, styled, wrapped } from "#cli/play/lines.js";
import { play } from "#cli/play/play.js";
import { duelControls } from "#cli/play/views/duel-controls.js";
import { duelView } from "#cli/play/views/duel.js";
import { mansionView } from "#cli/play/views/mansion.js";
import { verdict } from "#cli/play/views/room.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { must, startTable } from "../../support/table.js";

describe("the terminal", () => {
  it("drops control codes from any text, whatever the server let through", () => {
    const line = ["a\u001b[2J\u009b1m\u202e  b\r\n", styled("red", "c\u0007")];
    expect(render(line, false)).to.equal("a[2J1m  b  c");
    expect(render(line, true)).to.equal("a[2J1m  b  \u001b[31mc\u001b[39m");
  });

  it("finds a room from a link or flags, as people paste them", () => {
    const found = { ok: true, server: "http://den:3000", roomId: "abc" };
    expect(findAddress("http://den:3000/room/abc/?from=chat#top", {})).to.deep.equal(found);
    expect(findAddress("den:3000/replay/abc", {})).to.deep.equal(found);
    for (const end of [".", ").", "/,"]) expect(findAddress(`den:3000/room/abc${end}`, {})).to.deep.equal(found);
    expect(findAddress("abc", { server: "ws://den:3000/" })).to.deep.equal(found);
    expect(findAddress(undefined, { server: "den:3000", room: " abc" })).to.deep.equal(found);
    expect(findAddress(undefined, { room: "http://den:3000/room/abc" })).to.deep.equal(found);
  });

  it("says what is wrong with a room's address or flags", () => {
    expect((findAddress(undefined, { room: "abc" }) as any).message).to.include("--server URL");
    expect((findAddress("http://den/", {}) as any).message).to.include("names no room");
    expect((findAddress("ftp://den/room/abc", {}) as any).message).to.include("not an http");
    expect(refuseStrayFlag("live", { size: 5 })!.message).to.include("host sets the options");
  });

  const refusals: [string | undefined, object, string][] = [
    [undefined, {}, "Say what to play"],
    ["duel", { army: "Night Court" }, "--army does not apply"],
    ["mansion", { size: 2 }, "--size: must be a whole number from 3 to 25"],
    ["mansion", { level: "hard" }, "--level does not apply"],
    ["mansion", { as: "hero" }, "--as must be explorer"],
    ["mansion", { name: " " }, "--name: must not be empty"],
    ["mansion", { floorplan: "no-such-plan.txt" }, "no such file"],
  ];
  for (const [subject, flags, cause] of refusals) {
    it(`refuses with "${cause}"`, async () => {
      expect(((await play(subject, flags)) as any).message).to.include(cause);
    });
  }

  it("fits the largest mansion to a small screen, around the player", () => {
    const { state } = startTable(mansionGame, ["explorer"], { size: 25, seed: 1 });
    const lines = mansionView.draw(state.board as any, state, "explorer1", { columns: 79, rows: 18 });
    const texts = lines.map((line) => render(line, false));
    expect(texts).to.have.length(18);
    expect(Math.max(...texts.map((text) => text.length))).to.be.at.most(79);
    expect(texts.find((text) => text.startsWith("13"))).to.include("@0");
  });

  for (const rules of ["standard", "classic"]) {
    it(`fits the largest ${rules} duel to 24 rows all through, and tells a neutral their fate`, () => {
      const sides = [...Array(4).fill("hero"), ...Array(4).fill("enemy"), "neutral", "neutral"];
      const table = startTable(duelGame, sides, { rules, teamSize: 4, neutrals: 2, seed: 1 });
      while (table.state.turn) {
        const lines = duelView.draw(table.state.board as any, table.state, "hero1", { columns: 79, rows: 18 });
        const texts = lines.flatMap((line) => wrapped(line, 79)).map((line) => render(line, false));
        expect(texts.length).to.be.at.most(18);
        expect(new Set(texts.join("\n").match(/(hero|enemy|neutral)\d/g)).size).to.equal(10);
        const playerId = table.state.turn.seatIds[0]!;
        const action = duelGame.bots.normal(botTurn(table.botRequest(playerId)) as any);
        must(table.run({ type: "act", playerId, action }, 0));
      }
      const isAlive = (table.state.board as any).people.neutral1.health > 0;
      expect(render(verdict(table.state, "neutral1"), false)).to.match(isAlive ? /You survived!$/ : /You fell\.$/);
      expect(render(verdict(table.state, null), false)).to.match(/^The (heroes|enemies) win\.$/);
    });
  }

  it("knows a duel's spells by number or name, and asks whom where there is a choice", () => {
    const table = startTable(duelGame, ["hero", "enemy", "enemy"], { rules: "classic", heroes: 1, enemies: 2 });
    const understand = (line: string): any =>
      duelControls.understand(line.split(" "), table.state.board as any, "hero1");
    const { action } = understand("learn 2");
    const { id, name } = (table.state.board as any).tome.find((spell: any) => spell.id === action.payload.spellId);
    expect(understand(`learn ${name.toLowerCase()}`).action).to.deep.equal(action);
    must(table.run({ type: "act", playerId: "hero1", action }, 0));
    expect(understand("attack 1").message).to.include("Say whom");
    expect(understand("attack 2 on enemy1").message).to.include('no spell "2"');
    for (const line of ["a 1 enemy2", `cast ${name.toLowerCase()} at enemy2`]) {
      expect(understand(line).action.payload).to.deep.equal({ targetId: "enemy2", spellId: id });
    }
  });
});
