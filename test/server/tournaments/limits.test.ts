import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { moveClock } from "../../support/clock.js";
import { serveInside } from "../../support/inside.js";
import { type TestPlayer, player } from "../../support/player.js";
import { eventually, getJson, serve } from "../../support/server.js";
import { guestAt } from "../budgets/steps.js";
import { connectMany } from "../matchmaking/crowd.js";
import { checkStandings, fairnessOf } from "./checker.js";
import { SHOWDOWN, gather, isOver } from "./steps.js";

const settings = { games: [SHOWDOWN], trustProxy: 1 };
const terms = { game: "showdown", format: "swiss" };
const [PESTS, ELSEWHERE] = ["203.0.113.9", "198.51.100.1"];
const guests = (url: string, count: number) => Promise.all(Array.from({ length: count }, () => guestAt(url, PESTS)));

describe("the limits on tournaments", () => {
  cleansUp();

  it("hold for each player", async () => {
    const { url } = await serve(settings);
    const [ada, bob] = [await player(url), await player(url)];
    const made = [];
    for (let count = 0; count < 10; count++) made.push(await ada.must("createTournament", terms));
    expect(await ada.code("createTournament", terms)).to.equal("TOO_MANY_TOURNAMENTS");
    expect(await ada.code("joinTournament", await bob.must("createTournament", terms))).to.equal(
      "TOO_MANY_TOURNAMENTS",
    );
    await ada.must("endTournament", made[0]);
    await ada.must("createTournament", terms);

    const cy = await player((await serve({ ...settings, roomsPerMinute: 1 })).url);
    await cy.must("createTournament", terms);
    expect(await cy.code("createTournament", terms)).to.equal("RATE_LIMITED");
  });

  it("hold for the server", async () => {
    const [ada, bob, cy] = await connectMany([(await serve({ ...settings, maxTournaments: 2 })).url], 3);
    await ada!.must("createTournament", terms);
    const last = await bob!.must("createTournament", terms);
    expect(await cy!.code("createTournament", terms)).to.equal("SERVER_FULL");
    await bob!.must("endTournament", last);
    expect(await cy!.code("createTournament", terms), "once one has ended").to.equal("ok");
  });

  it("give one address a twentieth of the server's, and three places at the top of the list", async () => {
    const { url } = await serve(settings);
    const ada = await guestAt(url, ELSEWHERE);
    const { tournamentId } = await ada.must("createTournament", terms);
    const pests = await guests(url, 21);
    const made = [];
    for (const pest of pests.slice(1))
      made.push(...(await Promise.all([1, 2, 3, 4, 5].map(() => pest.must("createTournament", terms)))));
    expect(await pests[0]!.code("createTournament", terms)).to.equal("TOO_MANY_TOURNAMENTS");
    const { tournaments } = (await getJson(`${url}/api/tournaments`)).body;
    expect(tournaments.findIndex((one: any) => one.tournamentId === tournamentId)).to.be.within(1, 3);
    expect(await ada.code("createTournament", terms)).to.equal("ok");
    await pests[1]!.must("endTournament", made[0]);
    expect(await pests[0]!.code("createTournament", terms)).to.equal("ok");
  });

  it("count each board's room against its players' address, so that ten round robins wait their turn", async () => {
    const { url, core } = await serveInside(settings);
    const pests = await guests(url, 40);
    const startedAt = core.now();
    const made = await Promise.all(
      pests.slice(0, 10).map((one) => one.must("createTournament", { ...terms, format: "roundRobin" })),
    );
    for (const one of pests) {
      one.socket.on("matched", ({ roomId }) => one.send("leaveSeat", { roomId }));
      await Promise.all(made.map((tournament) => one.must("joinTournament", tournament)));
    }
    await Promise.all(made.map((tournament, at) => pests[at]!.must("startTournament", tournament)));
    const read = async ({ tournamentId }: any) => (await getJson(`${url}/api/tournaments/${tournamentId}`)).body;
    await eventually(async () => (await Promise.all(made.map(read))).every(({ heldUp }) => heldUp));
    const rooms = await core.logs.count();
    expect(rooms).to.be.within(100, 120 + (2 * (core.now() - startedAt)) / 1000);

    const { until, start } = await gather(url, ["Ada", "Bob"]);
    await start();
    expect(await until(({ round }) => round === 1)).to.nested.include({
      heldUp: null,
      "rounds[0][0].live.phase": "lobby",
    });
    moveClock(10_000);
    await eventually(async () => (await core.logs.count()) > rooms + 10);
  });

  /** Plays a Swiss of Showdown to its end, all from one address. Any refusal fails it. The clock moves only while all wait. */
  async function playThrough(
    { url, core }: Awaited<ReturnType<typeof serveInside>>,
    tournamentId: string,
    entrants: TestPlayer[],
  ) {
    const byId = new Map(entrants.map((one) => [one.playerId, one]));
    const read = async (query = "") => (await getJson(`${url}/api/tournaments/${tournamentId}${query}`)).body;
    const played = new Set<string>();
    const play = async ({ roomId, playerIds }: any) => {
      const both: TestPlayer[] = playerIds.map((id: string) => byId.get(id));
      played.add(roomId);
      await Promise.all(both.map((one) => one.heard("matched", (call) => call.roomId === roomId)));
      for (const one of both) await one.must("ready", { roomId });
      await both[played.size % 2]!.must("resign", { roomId });
    };
    for (let now = await read("?round=latest"); !isOver(now); now = await read("?round=latest")) {
      const open = (now.rounds.at(-1) ?? []).filter(({ roomId, points }: any) => !points && !played.has(roomId));
      const rooms = await Promise.all(open.map(({ roomId }: any) => core.rooms.current(roomId)));
      await Promise.all(open.filter((_: any, at: number) => rooms[at]).map(play));
      if (now.heldUp && !rooms.some(Boolean)) {
        moveClock(60_000);
      }
      await core.jobs.run("tournament", tournamentId);
    }
    const whole = await read();
    const rounds = await Promise.all(
      whole.rounds.map(async (_: any, at: number) => (await read(`?round=${at + 1}`)).rounds[at]),
    );
    const tournament = { ...whole, rounds };
    expect(new Set(rounds.flat().map(({ ending }) => ending))).to.eql(new Set(["played"]));
    expect(fairnessOf(tournament).repeats).to.equal(0);
    checkStandings(tournament);
    return { boards: rounds.map(({ length }) => length), served: whole.rounds.map(({ length }: any) => length) };
  }

  it("let a club of 40 behind one address play to the end", async () => {
    const server = await serveInside(settings);
    const { tournamentId, entrants, start } = await gather(
      server.url,
      Array.from({ length: 40 }, (_, at) => `Member ${at}`),
    );
    await start();
    const { boards, served } = await playThrough(server, tournamentId, entrants);
    expect([boards, served]).to.eql([Array(6).fill(20), Array(6).fill(20)]);
  });

  it("take 256 entrants who come at once, and no more, and let them play to the end behind one address", async () => {
    const server = await serveInside(settings);
    const { tournamentId, start } = await gather(server.url, []);
    const crowd: TestPlayer[] = [];
    for (const count of [100, 100, 57]) {
      crowd.push(...(await guests(server.url, count)));
      moveClock(60_000);
    }
    const codes = await Promise.all(crowd.map((one) => one.code("joinTournament", { tournamentId })));
    expect(codes.filter((code) => code !== "ok")).to.eql(["TOURNAMENT_FULL"]);
    await start();
    const { boards, served } = await playThrough(server, tournamentId, crowd);
    expect([boards, served]).to.eql([Array(8).fill(128), [...Array(7).fill(0), 128]]);
  });
});
