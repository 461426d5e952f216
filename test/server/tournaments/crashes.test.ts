import { expect } from "chai";
import { type Client, connect } from "#sdk/index.js";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { cleansUp, onCleanUp } from "../../support/clean-up.js";
import { needs } from "../../support/programs.js";
import { startProxy } from "../../support/proxy.js";
import { startRedis } from "../../support/redis.js";
import { eventually, spawnServer } from "../../support/server.js";
import { must } from "../../support/table.js";
import { checkAgainstRooms, checkStandings, fairnessOf } from "./checker.js";
import { SHOWDOWN, roomsAt } from "./steps.js";

const SEED = Number(process.env.SEED ?? 1);
const [BOTS, ROUNDS] = [32, 4];

describe("a tournament whose servers are killed", () => {
  cleansUp();
  needs("redis");

  it("pairs each round once and counts each result once", async () => {
    const random = new QuickRandom(SEED);
    const env = { REDIS_URL: (await startRedis()).url, GAMES: SHOWDOWN };
    const servers = await Promise.all([0, 1, 2].map(() => spawnServer(env)));
    const logs = servers.map(({ lines }) => lines);
    const front = await startProxy(servers.map(({ port }) => port));
    const [maker, ...bots] = (await Promise.all(
      Array.from({ length: BOTS + 1 }, (_, at) => connect(front.url, { name: `Bot ${at}` })),
    )) as [Client, ...Client[]];
    onCleanUp(() => [maker, ...bots].forEach((client) => client.close()));
    const created = await maker.tournaments.create("showdown", { format: "swiss", rounds: ROUNDS });
    const { tournamentId } = must(created);

    // A kill for each round, as it is being opened or as its last results come in. Play waits only for the restart.
    let [steps, kills, restarted] = [0, 0, Promise.resolve()];
    const killAt = Array.from(
      { length: ROUNDS },
      (_, round) => (round + 1) * BOTS - random.below(round % 2 ? 4 : BOTS),
    );
    function step() {
      if (!killAt.includes(++steps)) return;
      const [victim, wait] = [random.below(3), random.below(30)];
      restarted = restarted.then(async () => {
        await new Promise((resolve) => setTimeout(resolve, wait));
        await servers[victim]!.kill();
        kills++;
        servers[victim] = await spawnServer(env);
        logs.push(servers[victim].lines);
        front.ports[victim] = servers[victim].port;
      });
    }

    /** By player: each room that they were called to, and what they saw themselves score in it. */
    const seen = new Map(bots.map(({ playerId }) => [playerId, new Map<string, number | null>()]));
    for (const bot of bots) {
      const own = seen.get(bot.playerId)!;
      bot.on("matched", async ({ roomId }) => {
        if (own.has(roomId)) return;
        own.set(roomId, null);
        await restarted;
        const { room } = must(await bot.joinRoom(roomId));
        must(await room.ready());
        await room.until(({ phase }) => phase === "playing");
        const shown = room.act({ event: "show", payload: { card: random.below(4) } });
        step();
        must(await shown);
        const { winners } = (await room.until(({ result }) => result !== null)).result!;
        own.set(roomId, winners.length === 0 ? 0.5 : Number(winners.includes(room.seatId!)));
      });
    }
    (await Promise.all(bots.map((bot) => bot.tournaments.join(tournamentId)))).forEach(must);
    must(await maker.tournaments.start(tournamentId));

    await eventually(() => steps === BOTS * ROUNDS, 150_000);
    await restarted;
    const tournament: any = await eventually(async () => {
      const answer = await maker.tournaments.get(tournamentId);
      return answer.ok && answer.tournament.phase === "finished" && answer.tournament;
    });
    await eventually(() => [...seen.values()].every((own) => ![...own.values()].includes(null)));

    expect(kills).to.equal(ROUNDS);
    expect(tournament.rounds).to.have.length(ROUNDS);
    for (const boards of tournament.rounds) {
      expect(boards.flatMap(({ playerIds }: any) => playerIds)).to.have.members([...seen.keys()]);
    }
    expect(fairnessOf(tournament).repeats).to.equal(0);
    expect(fairnessOf(tournament).lopsided).to.be.at.most(2);
    checkStandings(tournament);
    await checkAgainstRooms(tournament, roomsAt(front.url));
    for (const { playerId, points } of tournament.standings) {
      const own = seen.get(playerId)!;
      const boards = tournament.rounds.flat().filter(({ playerIds }: any) => playerIds.includes(playerId));
      expect([...own.keys()]).to.have.members(boards.map(({ roomId }: any) => roomId));
      expect([...own.values()].reduce((sum, scored) => sum! + scored!)).to.equal(points);
    }
    // No room was made that is on no board.
    const metrics = await (await fetch(`${front.url}/metrics`)).text();
    expect(metrics).to.match(new RegExp(`^duskhall_rooms ${(BOTS / 2) * ROUNDS}$`, "m"));
    expect(logs.flat().filter((line) => /"err":|^[^{]*Error/.test(line))).to.eql([]);
  });
});
