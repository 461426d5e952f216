import { expect } from "chai";
import { duelGame } from "#shared/games/duel/game.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { Table } from "#shared/engine/room/table.js";
import { clock } from "#server/platform/clock.js";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { player, playOn } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";
import { must } from "../../support/table.js";
import { begin, invited, join, paired } from "./steps.js";

const ABORTED = { winner: null, reason: "aborted", winners: [] };

function started(marks: object, game: any = duelGame, sides = ["hero", "enemy"]) {
  const { state, secret } = must(Table.open(game, "0", game === duelGame ? { rules: "classic" } : {})).table.record;
  const table = new Table(game, { state: { ...state, ...marks }, secret });
  const run = (type: string, seat: number, more = {}) => table.run({ type, playerId: `${seat}`, ...more } as any, 0);
  sides.forEach((side, seat) => run("sit", seat, { side, player: { playerId: `${seat}`, name: side } }));
  sides.forEach((_, seat) => run("ready", seat));
  const pass = (seat: number) => must(run("act", seat, { action: { event: "pass", payload: {} } }));
  const timeOut = () => must(run("timeOut", 0, { turnNumber: table.state.turn!.number }));
  return { table, run, pass, timeOut };
}

describe("a match that is not yet under way", () => {
  it("can be aborted by either player, and by nobody else, until each has moved", () => {
    const [early, late] = [started({}), started({})];
    for (const { pass } of [early, late]) pass(0);
    expect(Object.values(early.table.state.seats).map(({ moved }) => moved)).to.eql([true, false]);
    expect(early.run("abort", 7)).to.include({ code: "NOT_SEATED" });
    must(early.run("abort", 0));
    expect(early.table.state.result).to.eql(ABORTED);
    expect(early.table.record.secret.calledOffBy).to.eql([]);
    expect(early.run("abort", 0)).to.include({ code: "WRONG_PHASE" });
    late.pass(1);
    expect(late.run("abort", 1)).to.include({ code: "NOT_ABORTABLE" });
  });

  it("is aborted by its clock only in a quick match or a rematch, and only until then", () => {
    const results = [{ quickMatch: true }, { rematch: true }, {}].map((marks) => {
      const { table, pass, timeOut } = started(marks);
      pass(0);
      timeOut();
      return [table.state.result, table.record.secret.calledOffBy];
    });
    expect(results).to.eql([
      [ABORTED, ["1"]],
      [ABORTED, ["1"]],
      [null, undefined],
    ]);
    const { table, pass, timeOut } = started({ quickMatch: true });
    [0, 1].forEach(pass);
    timeOut();
    expect(table.state.phase).to.equal("playing");
  });

  it("is not rated if whoever resigns has yet to move", () => {
    const rated = [
      [0, 0],
      [1, 0],
      [1, 1],
      [2, 0],
    ].map(([moves, loser]) => {
      const { table, run, pass } = started({ quickMatch: false, rated: true });
      [0, 1].slice(0, moves).forEach(pass);
      must(run("resign", loser!));
      return table.state.rated;
    });
    expect(rated).to.eql([false, true, false, true]);
  });

  it("takes no mark for a move, and cannot be aborted once the others play on without someone", () => {
    const { table, run } = started({ rematch: true }, mansionGame, ["explorer", "explorer"]);
    must(run("act", 0, { action: { event: "mark", payload: { row: 0, col: 0, mark: null } } }));
    expect(table.state.seats.explorer1!.moved).to.equal(false);
    must(run("resign", 1));
    expect(run("abort", 0)).to.include({ code: "NOT_ABORTABLE" });
  });
});

describe("calling matches off", () => {
  cleansUp();

  it("costs nothing twice, and then delays the next quick match by more each time", async () => {
    const { url } = await serve();
    const [ada, bob] = [await player(url), await player(url)];
    const waitOf = async (one: typeof ada) => {
      const { notBefore } = await one.must("quickMatch", { game: "skirmish" });
      await one.must("cancelQuickMatch", {});
      return notBefore && Math.ceil((notBefore - clock.now()) / 30_000) * 30;
    };
    const waits = [];
    for (let round = 0; round < 4; round++) {
      if (round === 3) moveClock(30_000);
      const roomId = await begin(await paired(ada, bob), [ada, bob]);
      const answer = await ada.must("abortMatch", { roomId, commandId: "abort" });
      expect(await ada.must("abortMatch", { roomId, commandId: "abort" })).to.eql(answer);
      waits.push(await waitOf(ada));
    }
    expect([...waits, await waitOf(bob)]).to.eql([undefined, undefined, 30, 60, undefined]);
    expect((await getJson(`${url}/api/players/${bob.playerId}`)).body).to.deep.include({ ratings: {}, matches: [] });

    const cy = await player(url);
    bob.frames.length = ada.frames.length = 0;
    for (const one of [ada, bob, cy]) await one.must("quickMatch", { game: "duel" });
    expect(await bob.heard("matched")).to.eql(await cy.heard("matched"));
    await (await player(url)).must("quickMatch", { game: "duel" });
    moveClock(60_000);
    await ada.heard("matched");
  });

  it("counts never being ready, too", async () => {
    const { url } = await serve({ readySeconds: 0.1 });
    const ada = await player(url);
    for (let round = 0; round < 3; round++) {
      const other = await player(url);
      for (const one of [ada, other]) await one.must("quickMatch", { game: "duel" });
      await eventually(async () => {
        const { rooms } = (await getJson(`${url}/api/rooms`)).body;
        return rooms.filter(({ seats }: any) => seats.length === 0).length > round;
      });
    }
    await eventually(async () => (await ada.must("quickMatch", { game: "duel" })).notBefore);
  });

  it("happens by the clock in a rematch that one player never begins", async () => {
    const { url } = await serve();
    const [ada, bob] = [await player(url), await player(url)];
    const roomId = await begin(await invited(ada, bob, { turnSeconds: 1 }), [ada, bob]);
    await ada.must("resign", { roomId });
    await ada.must("rematch", { roomId });
    const next = (await bob.must("rematch", { roomId })).roomId;
    await join(bob, next);
    expect((await bob.sees(next, ({ result }) => result)).result).to.eql(ABORTED);
  });
});

describe("a rated match between friends", () => {
  cleansUp();

  it("counts once both have agreed and moved, and so does its rematch", async () => {
    const { url } = await serve();
    const [ada, bob] = [await player(url), await player(url)];
    const roomId = await invited(ada, bob, { private: true });
    await bob.must("ready", { roomId });
    await ada.must("setOptions", { roomId, options: { rated: true } });
    expect(ada.state(roomId)).to.nested.include({ rated: true, "seats.enemy1.ready": false });
    await begin(roomId, [ada, bob]);
    await playOn(roomId, [ada, bob], 4);
    await bob.must("resign", { roomId });
    const me = { Authorization: `Bearer ${ada.token}` };
    const match = await eventually(
      async () => (await getJson(`${url}/api/players/${ada.playerId}`, me)).body.matches[0],
    );
    expect(match.ratingChange).to.be.above(0);
    expect((await join(ada, (await ada.must("rematch", { roomId })).roomId)).state.rated).to.equal(true);
  });

  it("needs the standard options, and no bots", async () => {
    const ada = await player((await serve()).url);
    const causes = [];
    for (const options of [
      { health: 5 },
      { seed: 1 },
      { turnSeconds: 0 },
      { turnSeconds: 86_400, rules: "standard" },
    ]) {
      causes.push(
        (await ada.send("createRoom", { game: "duel", options: { ...options, rated: true } })).error?.message,
      );
    }
    expect(causes).to.eql([
      "options.rated: a rated match needs the standard health",
      "options.rated: a rated match cannot have a seed",
      "options.rated: a rated match needs a clock of 45 seconds or more",
      undefined,
    ]);
    expect(await ada.code("createRoom", { game: "mansion", options: { rated: true } })).to.equal("INVALID");
    const { roomId } = await ada.must("createRoom", { game: "duel", options: { rated: true } });
    const bot = { roomId, as: "enemy", level: "easy" };
    expect(await ada.code("addBot", bot)).to.equal("RATED_ROOM");
    await ada.must("setOptions", { roomId, options: { rated: null } });
    await ada.must("addBot", bot);
    expect(await ada.code("setOptions", { roomId, options: { rated: true } })).to.equal("INVALID");
  });

  it("is not sprung on someone who only asks for a rematch", async () => {
    const { url } = await serve();
    const [ada, bob] = [await player(url), await player(url)];
    const roomId = await begin(await invited(ada, bob), [ada, bob]);
    await ada.must("resign", { roomId });
    const next = (await ada.must("rematch", { roomId })).roomId;
    await ada.must("setOptions", { roomId: next, options: { rated: true } });
    await ada.must("ready", { roomId: next });
    await bob.must("rematch", { roomId });
    expect((await join(bob, next)).state.phase).to.equal("lobby");
  });
});
