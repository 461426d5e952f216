import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { selfSigned } from "../../support/certificate.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { insist, playOn, startDuel } from "../../support/player.js";
import { needs } from "../../support/programs.js";
import { freePort, startRedis } from "../../support/redis.js";
import { eventually, getJson, serve, spawnServer } from "../../support/server.js";

const PASSWORD = "p@ss/word";
const LOGIN = `:${encodeURIComponent(PASSWORD)}@127.0.0.1`;

describe("Redis with TLS and a password", () => {
  cleansUp();
  needs("redis");
  needs("openssl");
  let tls: ReturnType<typeof selfSigned>;
  before(() => (tls = selfSigned()));

  async function node(flags: string[] = []) {
    const port = await freePort();
    const secured = [
      ...tls.flags(port),
      "--requirepass",
      PASSWORD,
      "--masterauth",
      PASSWORD,
      "--repl-diskless-sync-delay",
      "0",
    ];
    return startRedis([...secured, ...flags], { port });
  }

  function cli(port: number, ...words: (string | number)[]) {
    const login = ["--tls", "--cacert", tls.cert, "-a", PASSWORD, "--no-auth-warning", "-p", `${port}`];
    return execFileSync("redis-cli", [...login, ...words.map(String)], { encoding: "utf8" });
  }

  /** Two processes that hear of each other only by what is published. */
  async function twoServers(env: Record<string, string>) {
    const servers = await Promise.all(
      [0, 1].map(() => spawnServer({ ...env, REDIS_TLS_CA_FILE: tls.cert, SYNC_SECONDS: "9999" })),
    );
    return servers.map(({ url }) => url);
  }

  type Duel = Awaited<ReturnType<typeof startDuel>>;

  /** A round of passes, sent again until it is stored, and seen across the processes. */
  async function playRound({ roomId, hero, enemy }: Duel, commandId: string) {
    for (const [mover, other] of [
      [hero, enemy],
      [enemy, hero],
    ] as const) {
      const { version } = await insist(mover, "pass", { roomId, commandId });
      await other.sees(roomId, (_, seen) => seen === version);
    }
  }

  it("serves alone, if its certificate is trusted or accepted as self-signed", async () => {
    const redisUrl = `rediss://${LOGIN}:${(await node()).port}`;
    expect(await serve({ redisUrl }).catch((error) => error.message)).to.match(
      /is not trusted .* REDIS_TLS_SELF_SIGNED=on/,
    );
    const servers = [
      await serve({ redisUrl, redisTlsCaFile: tls.cert }),
      await serve({ redisUrl, redisTlsSelfSigned: true }),
    ];
    const { roomId, hero, enemy } = await startDuel(
      servers.map(({ url }) => url),
      { health: 20 },
    );
    await playOn(roomId, [hero, enemy]);
    expect((await enemy.sees(roomId, ({ result }) => result)).result.winner).to.equal("hero");
  });

  it("serves through Sentinel, and goes on after a failover", async () => {
    const master = await node();
    const replica = await node(["--replicaof", "127.0.0.1", `${master.port}`]);
    await eventually(() => cli(replica.port, "INFO", "replication").includes("master_link_status:up"));
    const [config, port] = [join(tempFolder(), "sentinel.conf"), await freePort()];
    const watch = [
      `monitor hall 127.0.0.1 ${master.port} 1`,
      `auth-pass hall ${PASSWORD}`,
      "down-after-milliseconds hall 1500",
    ];
    writeFileSync(config, [`requirepass ${PASSWORD}`, ...watch.map((line) => `sentinel ${line}`)].join("\n"));
    await startRedis(["--sentinel", ...tls.flags(port)], { port, config });
    await eventually(() => /master-link-status\nok/.test(cli(port, "SENTINEL", "REPLICAS", "hall")));

    const sentinel = {
      REDIS_SENTINEL_MASTER: "hall",
      REDIS_SENTINEL_PASSWORD: PASSWORD,
      REDIS_NODES: `127.0.0.1:${port}`,
    };
    const duel = await startDuel(await twoServers({ REDIS_URL: `rediss://${LOGIN}:${await freePort()}`, ...sentinel }));
    await playRound(duel, "before");
    cli(master.port, "SET", "caught up", "yes");
    await eventually(() => cli(replica.port, "GET", "caught up").includes("yes"));
    await master.kill();
    await playRound(duel, "after");
    expect(duel.hero.rooms.get(duel.roomId)!.version).to.equal(8);
  });

  it("serves as a cluster, over a few connections to each node, and goes on after a master dies", async () => {
    const clusterNode = async () =>
      node(`--cluster-enabled yes --cluster-node-timeout 1500 --cluster-port ${await freePort()}`.split(" "));
    const masters = [await clusterNode(), await clusterNode(), await clusterNode()];
    const [doomed, replica] = [masters[1]!, await clusterNode()];
    masters.forEach(({ port }, at) =>
      cli(port, "CLUSTER", "ADDSLOTSRANGE", at * 5461 + Math.sign(at), (at + 1) * 5461),
    );
    const busPort = (port: number) => cli(port, "CONFIG", "GET", "cluster-port").split("\n")[1]!;
    for (const { port } of [...masters.slice(1), replica])
      cli(masters[0]!.port, "CLUSTER", "MEET", "127.0.0.1", port, busPort(port));
    await eventually(() =>
      [...masters, replica].every(({ port }) => /cluster_state:ok[^]*known_nodes:4/.test(cli(port, "CLUSTER", "INFO"))),
    );
    await eventually(() =>
      cli(replica.port, "CLUSTER", "REPLICATE", cli(doomed.port, "CLUSTER", "MYID").trim()).includes("OK"),
    );

    const urls = await twoServers({ REDIS_URL: `rediss://${LOGIN}:${masters[0]!.port}` });
    const duels = await Promise.all(Array.from({ length: 24 }, () => startDuel(urls)));
    await Promise.all(duels.map((duel) => playRound(duel, "before")));
    expect((await getJson(`${urls[0]}/api/rooms`)).body.rooms).to.have.length(24);
    for (const { port } of masters) {
      expect(cli(port, "KEYS", "*:room:*").trim()).not.to.equal("");
      expect(cli(port, "CLIENT", "LIST").trim().split("\n").length).to.be.at.most(10);
    }

    const offset = (port: number) => Number(/master_repl_offset:(\d+)/.exec(cli(port, "INFO", "replication"))![1]);
    const written = offset(doomed.port);
    await eventually(
      () =>
        offset(replica.port) >= written && cli(replica.port, "INFO", "replication").includes("master_link_status:up"),
    );
    await doomed.kill();
    await Promise.all(duels.map((duel) => playRound(duel, "after")));
    expect(duels.map(({ roomId, hero }) => hero.rooms.get(roomId)!.version)).to.eql(Array(24).fill(8));

    const { roomId, hero } = duels[0]!;
    await hero.must("resign", { roomId });
    await eventually(async () => (await getJson(`${urls[1]}/api/players/${hero.playerId}`)).body.matches?.length);
  });
});
