import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { selfSigned } from "../support/certificate.js";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { playOn, player, startDuel } from "../support/player.js";
import { needs } from "../support/programs.js";
import { startProxy } from "../support/proxy.js";
import { freePort, startRedis } from "../support/redis.js";
import { ROOT, spawnServer } from "../support/server.js";
import { run } from "./run.js";
import { followTutorial } from "./tutorial.js";

const PROGRAM = `
  import { Army, Hero as ArmyHero } from "duskhall/army";
  import { type Room, connect } from "duskhall/client";
  import { Battle, Enemy, Hero, Spell } from "duskhall/duel";
  import { Ghost, Ghoul } from "duskhall/mansion";
  import { type RunningServer, startServer } from "duskhall/server";

  const [hero, enemy] = [new Hero("Ada", 10), new Enemy("Mor", 10)];
  const battle = new Battle([hero, enemy]);
  hero.learnSpell(new Spell("Dawn", 10, 1));
  hero.attack(enemy);
  const server: RunningServer = await startServer({ port: 0, host: "127.0.0.1", logLevel: "silent" });
  const client = await connect(server.url);
  const created = await client.createRoom("duel");
  const joined = created.ok ? await client.joinRoom(created.roomId, "hero") : created;
  const room: Room | null = joined.ok ? joined.room : null;
  console.log(battle.whoIsWinning(), room?.seatId, new ArmyHero("Sir", 5).quality, typeof Army, Ghoul.prototype instanceof Ghost);
  client.close();
  await server.close();

  export function misuse(): void {
    // @ts-expect-error
    new Spell("Dusk", "strong", 1);
    // @ts-expect-error
    void startServer({ port: "80" });
    // @ts-expect-error
    void room?.attack({});
  }`;

async function hostsADuel(url: string) {
  const { roomId, hero, enemy } = await startDuel(url, { health: 20 });
  await playOn(roomId, [hero, enemy]);
  expect(hero.state(roomId).result).to.eql({ winner: "hero", reason: "defeat", winners: ["hero1"] });
  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(`${url}/room/${roomId}`)).text())![1];
  expect((await fetch(url + script)).status).to.equal(200);
}

const dependencyIn = (project: string) =>
  JSON.parse(readFileSync(join(project, "package.json"), "utf8")).dependencies.duskhall;

describe("the package", function () {
  this.timeout(900_000);
  cleansUp();
  let clone: string;
  let tarball: string;
  let installed: string;

  before(async () => {
    [clone, installed] = [tempFolder(), tempFolder()];
    for (const file of (await run(ROOT, "git ls-files --cached --others --exclude-standard")).split("\n")) {
      if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
    }
    await run(
      clone,
      "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm All",
    );
    await run(clone, "npm ci --ignore-scripts && npm run build");
    tarball = join(clone, (await run(clone, "npm pack --silent")).split("\n").at(-1)!);
  });

  for (const source of ["a tarball", "a git URL"]) {
    it(`installs from ${source} as the tutorial says, hosts a duel, and imports with its types`, async () => {
      const folder = source === "a tarball" ? installed : tempFolder();
      const address = source === "a tarball" ? tarball : `git+file://${clone}`;
      await followTutorial(folder, address);
      expect(dependencyIn(join(folder, "my-game"))).to.equal(address === tarball ? `file:${tarball}` : address);
      writeFileSync(join(folder, "program.ts"), PROGRAM);
      await hostsADuel((await spawnServer({}, ["node_modules/.bin/duskhall", "serve"], folder)).url);
      await run(folder, `${ROOT}node_modules/.bin/tsc --strict --module nodenext --target es2022 program.ts`);
      expect(await run(folder, "node program.js")).to.equal("The heroes are currently winning! hero1 5 function true");
    });
  }

  it("makes a project that installs and passes its test, even with no record of where the package came from", async () => {
    const project = tempFolder();
    await run(installed, `npm pkg delete dependencies.duskhall && node_modules/.bin/duskhall new ${project}`);
    expect(dependencyIn(project)).to.match(/^file:duskhall-.*\.tgz$/);
    expect(await run(project, "npm install && npm test")).to.include("pass 2");
  });

  describe("on a Procfile platform", () => {
    needs("redis");
    needs("openssl");

    it("runs its line once pruned, behind a proxy and on a self-signed rediss://, and stops on SIGTERM", async () => {
      await run(clone, "npm prune --omit=dev");
      expect(existsSync(join(clone, "node_modules/typescript"))).to.equal(false);
      const port = await freePort();
      await startRedis(
        [
          ...selfSigned().flags(port),
          "--requirepass",
          "secret",
          "--maxclients",
          "20",
          "--maxmemory",
          "25mb",
          "--appendonly",
          "yes",
        ],
        { port },
      );
      const line = /^web: (.+)$/m.exec(readFileSync(join(clone, "Procfile"), "utf8"))![1]!;
      const declared = Object.entries<any>(JSON.parse(readFileSync(join(clone, "app.json"), "utf8")).env);
      const env = {
        ...Object.fromEntries(declared.map(([name, { value }]) => [name, value])),
        DYNO: "web.1",
        REDIS_URL: `rediss://:secret@127.0.0.1:${port}`,
      };
      const server = await spawnServer(
        { ...env, RATE_LIMITS: "on", MAX_CONNECTIONS_PER_ADDRESS: "2" },
        line.split(" "),
        clone,
      );
      const router = await startProxy([server.port]);
      await hostsADuel(router.url);
      await player(router.url, {}, { extraHeaders: { "x-forwarded-for": "another-visitor" } });
      expect(await server.kill("SIGTERM")).to.equal(0);
    });
  });
});
