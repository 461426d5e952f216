import { expect } from "chai";
import { withResult } from "#server/features/tournaments/progress.js";
import type { Round } from "#server/features/tournaments/record.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { player } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";
import { ADMIN_TOKEN, admin } from "../moderation/steps.js";
import { checkAgainstRooms, checkStandings } from "./checker.js";
import { SHOWDOWN, alwaysShow, arrive, gather, isOver, roomsAt, show, table } from "./steps.js";

const games = [SHOWDOWN, "duel", "skirmish", "mansion"];

describe("tournaments", () => {
  cleansUp();

  it("play a round robin through, and give its results as files in which no name is a formula", async () => {
    const { url } = await serve({ games });
    const names = ["=1+1", 'Zoë, "Z"', "@home", "Ada", "Ada"];
    const { tournamentId, entrants, read, until, start } = await gather(url, names, { format: "roundRobin" });
    expect(await read()).to.deep.include({ phase: "lobby", rounds: [], entrants: 5, totalRounds: 5 });
    entrants.forEach((one, at) => alwaysShow(one, [9, 8, 7, 1, 1][at]!));
    await start();
    const tournament = await until(isOver);
    expect(table(tournament)).to.eql(["=1+1 5", 'Zoë, "Z" 4', "@home 3", "Ada 1.5", "Ada (2) 1.5"]);
    checkStandings(tournament, { entrants: entrants.map(({ playerId }) => playerId) });
    await checkAgainstRooms(tournament, roomsAt(url));
    for (const one of entrants) {
      const own = tournament.rounds.flat().filter((board: any) => board.playerIds.includes(one.playerId));
      const calls = own.flatMap(({ roomId }: any) => (roomId ? { roomId, tournamentId } : []));
      expect(one.all("matched")).to.eql(calls);
    }

    const base = `${url}/api/tournaments/${tournamentId}`;
    const file = async (name: string) => Buffer.from(await (await fetch(`${base}/${name}`)).arrayBuffer()).toString();
    const lines = (await file("standings.csv")).split("\r\n").map((line) => line.replace(/,"[^"]*"$/, ""));
    expect(lines.slice(0, 4)).to.eql([
      '\ufeff"Rank","Name","Points","Buchholz","Sonneborn-Berger","Wins","Left"',
      `1,"'=1+1",5,10,10,4,"no"`,
      '2,"Zoë, ""Z""",4,11,6,3,"no"',
      `3,"'@home",3,12,3,2,"no"`,
    ]);
    const matches = await file("matches.csv");
    expect(matches.trim().split("\r\n")).to.have.length(16);
    expect(matches).to.contain(`"'=1+1"`).and.not.match(/"[=@]/);
    const { rounds } = (await getJson(`${base}?round=2`)).body;
    expect(rounds).to.eql([[], tournament.rounds[1], [], [], []]);
  });

  it("refuse what cannot be one, and name the cause", async () => {
    const { url } = await serve({ games, blockedWords: ["grue"] });
    const ada = await player(url);
    const make = (terms: object) => ada.send("createTournament", { game: "duel", format: "swiss", ...terms });
    for (const [terms, cause] of [
      [{ game: "chess" }, "game: must be one of"],
      [{ game: "mansion" }, "game: a tournament needs matches of one player against one other"],
      [{ options: { heroes: 2 } }, "options: a tournament needs"],
      [{ options: { rated: true } }, "options.rated"],
      [{ options: { health: "lots" } }, "options.health"],
      [{ format: "ladder" }, "format"],
      [{ breakSeconds: -1 }, "breakSeconds"],
      [{ rounds: 0 }, "rounds"],
      [{ name: "\u3164" }, "name"],
      [{ name: "The grue cup" }, "does not allow"],
      [{ startsAt: Math.round(Date.now() / 1000) }, "epoch milliseconds"],
    ] as const) {
      const { error } = await make(terms);
      expect(error).to.include({ code: "INVALID" }).and.property("message").contains(cause);
    }
    expect((await make({ format: "roundRobin", rounds: 3 })).warnings[0]).to.contain("rounds");
    const { tournamentId } = await make({ options: { seed: 424242 } });
    const { body } = await getJson(`${url}/api/tournaments/${tournamentId}`);
    expect(JSON.stringify(body)).to.contain('"seeded":true').and.not.contain("424242");
    expect(await ada.code("joinTournament", { tournamentId: "nope" })).to.equal("TOURNAMENT_NOT_FOUND");
    expect((await getJson(`${url}/api/tournaments/nope`)).status).to.equal(404);
  });

  it("take each command once, and only from whom they should", async () => {
    const { url } = await serve({ games });
    const { maker, tournamentId, entrants, read } = await gather(url, ["Ada"]);
    const [ada, bob] = [entrants[0]!, await player(url, { name: "Bob" })];
    const terms = { game: "duel", format: "swiss", commandId: "make" };
    const [one, other] = await Promise.all([1, 2].map(() => maker.must("createTournament", terms)));
    expect(one).to.eql(other);
    expect(await maker.code("startTournament", { tournamentId })).to.equal("TOO_FEW_ENTRANTS");

    await bob.must("joinTournament", { tournamentId, commandId: "in" });
    await bob.must("leaveTournament", { tournamentId, commandId: "out" });
    await bob.must("joinTournament", { tournamentId, commandId: "in" });
    expect(table(await read())).to.eql(["Ada 0"]);
    await bob.must("rename", { name: "Robert" });
    await Promise.all([1, 2].map(() => bob.must("joinTournament", { tournamentId })));
    await bob.must("leaveTournament", { tournamentId, commandId: "out" });
    expect(table(await read())).to.eql(["Ada 0", "Robert 0"]);

    for (const event of ["startTournament", "endTournament", "removeEntrant"]) {
      expect(await ada.code(event, { tournamentId, playerId: bob.playerId })).to.equal("NOT_HOST");
    }
    await Promise.all([1, 2].map(() => maker.must("startTournament", { tournamentId, commandId: "go" })));
    expect(await maker.code("startTournament", { tournamentId })).to.equal("WRONG_PHASE");
    expect((await read()).rounds).to.have.length(1);
  });

  it("hold a match's seats and options, and do not let it be called off", async () => {
    const { url } = await serve({ games });
    const { maker, tournamentId, entrants, read, until, start } = await gather(url, ["Ada", "Bob"], { game: "duel" });
    const [ada, bob] = entrants as [any, any];
    await start();
    const [roomId] = await Promise.all([arrive(ada), arrive(bob)]);
    expect(await maker.code("joinRoom", { roomId, as: "hero" })).to.equal("ROOM_FULL");
    for (const event of ["switchSeat", "addBot", "removePlayer", "setOptions"]) {
      const payload = { roomId, as: "enemy", level: "easy", seatId: "enemy1", options: { health: 1 } };
      expect(await ada.code(event, payload)).to.equal("TOURNAMENT_ROOM");
    }
    await ada.must("ready", { roomId });
    await ada.must("leaveRoom", { roomId });
    await bob.must("ready", { roomId });
    expect(await bob.code("abortMatch", { roomId })).to.equal("NOT_ABORTABLE");
    const [board] = (await read()).rounds[0];
    expect(board.live).to.eql({ phase: "playing", seatIds: ["hero1", "enemy1"], outlook: bob.state(roomId).outlook });

    const again = await player(url, { token: ada.token });
    expect(await again.heard("matched")).to.eql({ roomId, tournamentId });
    await again.must("resign", { roomId });
    expect(table(await until(isOver))).to.eql(["Bob 1", "Ada 0"]);
  });

  for (const game of ["showdown", "duel", "skirmish"]) {
    it(`give a no-show at ${game} a loss, and nothing where nobody came`, async () => {
      const { url, pass } = await serveInside({ games });
      const { entrants, until, start } = await gather(url, ["Ada", "Bob", "Cy", "Di"], { game, rounds: 1 });
      await start();
      await entrants[0]!.must("ready", { roomId: await arrive(entrants[0]!) });
      await pass(game === "skirmish" ? 120_000 : 60_000);
      const tournament = await until(isOver);
      expect(tournament.standings.map(({ points }: any) => points)).to.eql([1, 0, 0, 0]);
      expect(tournament.standings[0].name).to.equal("Ada");
      expect(tournament.rounds[0].map(({ ending }: any) => ending)).to.have.members(["forfeit", "void"]);
      await checkAgainstRooms(tournament, roomsAt(url));
    });
  }

  it("pair a latecomer from the next round on, and a leaver no more", async () => {
    const { url } = await serve({ games });
    const { maker, tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob"], { rounds: 5 });
    const [ada, bob, cy] = [...entrants, await player(url, { name: "Cy" })] as [any, any, any];
    await start();
    await cy.must("joinTournament", { tournamentId });
    await bob.must("leaveTournament", { tournamentId });
    const [roomId] = await Promise.all([arrive(ada, 1), arrive(cy)]);
    await bob.must("joinTournament", { tournamentId });
    await maker.must("removeEntrant", { tournamentId, playerId: bob.playerId });
    expect(await bob.code("joinTournament", { tournamentId })).to.equal("REMOVED");
    await maker.must("endTournament", { tournamentId });
    expect(await maker.code("joinTournament", { tournamentId })).to.equal("WRONG_PHASE");
    await Promise.all([show(ada, roomId, 1), show(cy, roomId, 1)]);
    const tournament = await until(isOver);
    expect(table(tournament)).to.eql(["Ada 1.5", "Cy 0.5", "Bob 0"]);
    expect(tournament)
      .to.include({ totalRounds: 2 })
      .and.nested.include({ "standings[2].hasLeft": true, "standings[2].rank": null });
  });

  it("give no place to a leader who is removed in the last round, or banned afterwards, until the ban ends", async () => {
    const { url } = await serve({ games, adminToken: ADMIN_TOKEN });
    const { maker, tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob", "Cy", "Di"], {
      format: "roundRobin",
    });
    const [ada, bob] = entrants as [any, any];
    entrants.slice(1).forEach((one, at) => alwaysShow(one, 3 - at));
    await start();
    for (const nth of [0, 1]) await show(ada, await arrive(ada, nth), 9);
    await arrive(ada, 2);
    await maker.must("removeEntrant", { tournamentId, playerId: ada.playerId });
    const places = ({ standings }: any) => standings.map(({ name, rank }: any) => `${name} ${rank}`).join();
    const final = places(await until(isOver));
    expect(final).to.match(/^Bob 1,.*,Ada null$/);
    await admin(url, `POST /players/${bob.playerId}/ban`, { reason: "Cheating", until: Date.now() + 3_600_000 });
    expect(places(await until(() => true))).to.match(/^(Cy|Di) 1,(Cy|Di) 2,(Ada|Bob) null,(Ada|Bob) null$/);
    moveClock(3_600_000);
    await until((tournament) => places(tournament) === final);
  });

  for (const way of ["joins again", "connects anew"]) {
    it(`pair nobody after a no-show, until that player ${way}`, async () => {
      const { url, pass } = await serveInside({ games, readySeconds: 5 });
      const { tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob", "Cy", "Di"], { rounds: 4 });
      const [di, here] = [entrants[3]!, entrants.slice(0, 3)];
      const play = async (round: number) => {
        const { rounds } = await until((now) => now.round === round);
        const matches = rounds[round - 1].filter(({ roomId }: any) => roomId);
        for (const { roomId, playerIds } of matches) {
          const both = here.filter(({ playerId }) => playerIds.includes(playerId));
          for (const one of both) await one.must("joinRoom", { roomId, as: "spectator" });
          await Promise.all(both.map((one) => (both[1] ? show(one, roomId, 1) : one.must("ready", { roomId }))));
        }
      };
      await start();
      await play(1);
      await pass(10_000);
      await play(2);
      const third = await until(({ round }) => round === 3);
      expect(JSON.stringify(third.rounds.slice(1))).not.to.contain(di.playerId);
      expect(third.standings.at(-1)).to.include({ name: "Di", points: 0, isAway: true, hasLeft: false });
      await (way === "joins again" ? di.must("joinTournament", { tournamentId }) : player(url, { token: di.token }));
      await until(({ standings }) => !standings.at(-1).isAway);
      await play(3);
      expect(JSON.stringify((await until(({ round }) => round === 4)).rounds[3])).to.contain(di.playerId);
    });
  }

  it("wait for a while when nobody came, and go on with those who are back", async () => {
    const { url, pass } = await serveInside({ games, readySeconds: 1, syncSeconds: 0.5 });
    const { tournamentId, entrants, until, start } = await gather(url, ["Ada", "Bob"], { rounds: 3 });
    await start();
    await pass(2000);
    expect((await until(({ heldUp }) => heldUp)).heldUp).to.contain("Fewer than two entrants are here");
    for (const one of entrants) await one.must("joinTournament", { tournamentId });
    await until(({ round }) => round === 2);
    await pass(2000);
    await until(({ heldUp }) => heldUp);
    moveClock(300_000);
    expect(await until(isOver)).to.include({ round: 2 });
  });

  it("count a match that is lost on the clock as played, and its loser as there", async () => {
    const { url, pass } = await serveInside({ games });
    const { entrants, until, start } = await gather(url, ["Ada", "Bob"], { rounds: 2, options: { bankSeconds: 10 } });
    await start();
    const [roomId] = await Promise.all(entrants.map((one) => arrive(one)));
    await Promise.all([show(entrants[0]!, roomId!, 1), entrants[1]!.must("ready", { roomId })]);
    await pass(11_000);
    const { rounds, standings } = await until(({ round }) => round === 2);
    expect(rounds[0][0].ending).to.equal("forfeit");
    expect(standings.map(({ buchholz }: any) => buchholz)).to.eql([0, 1]);
  });

  it("have a break between rounds, with the standings as they are, and none before or after", async () => {
    const { url } = await serve({ games });
    const { entrants, until, start } = await gather(url, ["Ada", "Bob"], { rounds: 2, breakSeconds: 600 });
    entrants.forEach((one, at) => alwaysShow(one, at));
    await start();
    const resting = await until(({ nextRoundAt }) => nextRoundAt);
    expect(resting).to.include({ round: 1, breakSeconds: 600, heldUp: null });
    expect(resting.nextRoundAt - Date.now()).to.be.within(540_000, 600_000);
    checkStandings(resting);
    moveClock(600_000);
    expect(await until(isOver)).to.include({ round: 2, nextRoundAt: null });
  });

  it("start at a set time, or are called off then if nobody has come, and expire", async () => {
    const { url } = await serve({ games, replayDays: 1 });
    const [full, empty] = await Promise.all(
      [["Ada", "Bob"], []].map((names) => gather(url, names, { startsAt: Date.now() + 600_000 })),
    );
    expect(await full!.read()).to.include({ phase: "lobby" });
    moveClock(600_000);
    expect(await empty!.until(isOver)).to.include({ round: 0 });
    await full!.entrants[0]!.heard("matched");
    moveClock(86_400_000);
    expect((await empty!.until(({ error }) => error)).error.code).to.equal("TOURNAMENT_NOT_FOUND");
  });

  it("give the countdown back after an outage, and go on where they were", async () => {
    const settings = { games, dataDir: tempFolder() };
    const old = await serve(settings);
    const { entrants, until, start } = await gather(old.url, ["Ada", "Bob"]);
    await start();
    const roomId = await arrive(entrants[0]!);
    const { readyBy } = entrants[0]!.state(roomId).lobby;
    await old.close();
    moveClock(readyBy - Date.now());

    const { url } = await serve(settings);
    const again = await Promise.all(entrants.map(({ token }) => player(url, { token })));
    await Promise.all(again.map((one) => arrive(one)));
    await again[0]!.sees(roomId, ({ lobby }) => lobby?.readyBy !== readyBy);
    await Promise.all(again.map((one, card) => show(one, roomId, card)));
    expect(table(await until(isOver, url))).to.eql(["Bob 1", "Ada 0"]);
  });

  it("go on past a match that its game cannot start", async () => {
    const { url, pass } = await serveInside({ pausedDays: 20 / 86_400, games, readySeconds: 1 });
    const { read, start } = await gather(url, ["Ada", "Bob"], { options: { isBroken: true } });
    await start();
    const passUntil = (fits: (tournament: any) => unknown) =>
      eventually(async () => (await pass(1000), fits(await read())));
    expect(await passUntil(({ rounds }) => rounds[0][0].live?.paused)).to.include({ reason: "fault" });
    await passUntil(isOver);
    expect((await read()).rounds[0][0]).to.deep.include({ ending: "void", points: [0, 0] });
  });

  it("keep the first result that a board is given", () => {
    const round: Round = { key: "k", pairedAt: 0, isOpen: true, boards: [[0, 1, null]] };
    const decided = withResult(round, "k-1", ["first"], 1);
    expect(decided.boards).to.eql([[0, 1, "first"]]);
    expect(withResult(decided, "k-1", ["second", true], 2)).to.eql(decided);
    expect(withResult(decided, "k-1", "stopped", 2)).to.eql(decided);
  });
});
