import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { dependencyOn } from "#cli/new/installation.js";
import { connect } from "#sdk/index.js";
import { cleansUp, onCleanUp, tempFolder } from "../support/clean-up.js";
import { freePort } from "../support/redis.js";
import { DUSKHALL, eventually } from "../support/server.js";
import { must } from "../support/table.js";
import { duskhall, folderOf } from "./arena/run.js";

describe("a new project", () => {
  cleansUp();

  it("overwrites nothing", async () => {
    const folder = folderOf({ "game.ts": "mine" });
    expect(await duskhall("new", folder)).to.include({
      code: 1,
      stderr: `error: ${folder} is not empty. Name a new folder.\n`,
    });
    expect((await duskhall("new", join(folder, "game.ts"))).stderr).to.include("cannot be used as a folder");
    expect([readdirSync(folder), readFileSync(join(folder, "game.ts"), "utf8")]).to.eql([["game.ts"], "mine"]);
  });

  it("depends on the package in the way that it was installed", () => {
    const from = (duskhall: string) => {
      const installer = folderOf({ "package.json": JSON.stringify({ dependencies: { duskhall } }), "d.tgz": "" });
      const installation = { folder: join(installer, "node_modules/duskhall"), manifest: {} };
      return dependencyOn(installation, tempFolder()).replace(installer, "/installer");
    };
    expect(["^0.2.0", "git+https://example.com/d.git#v1", "file:d.tgz"].map(from)).to.eql([
      "^0.2.0",
      "git+https://example.com/d.git#v1",
      "file:/installer/d.tgz",
    ]);
  });

  it("carries a match on through a broken edit and a good one, and stops with its watcher", async () => {
    const folder = join(tempFolder(), "My Game");
    expect((await duskhall("new", folder)).code).to.equal(0);
    const { name, scripts } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    expect(name).to.equal("my-game");
    const port = await freePort();
    const env = { PATH: process.env.PATH, HOST: "127.0.0.1", PORT: `${port}` };
    const dev = spawn(process.execPath, [...DUSKHALL, ...scripts.serve.split(" ").slice(1)], { cwd: folder, env });
    onCleanUp(() => dev.kill("SIGKILL"));
    let said = "";
    dev.stdout.resume();
    dev.stderr.on("data", (chunk) => (said += chunk));

    const client = await connect(`http://127.0.0.1:${port}`, { timeoutMs: 40_000 });
    onCleanUp(() => client.close());
    const { roomId } = must(await client.createRoom("bids" as string));
    const { room } = must(await client.joinRoom(roomId, "player"));
    must(await room.addBot("player", "easy"));
    must(await room.ready());
    must(await room.act({ event: "bid", payload: { card: 5 } }));
    await room.until(({ turn }) => turn!.number === 1);

    const file = join(folder, "game.ts");
    const source = readFileSync(file, "utf8");
    writeFileSync(file, source.replace("board:", "bored:"));
    await eventually(() => said.includes("after the next edit"));
    expect(said).to.include("board: is missing");
    writeFileSync(file, source.replace("You do not hold that card.", "Edited."));
    expect(await room.act({ event: "bid", payload: { card: 5 } })).to.have.nested.property("error.message", "Edited.");
    expect(room.view).to.eql({ hand: [1, 2, 3, 4] });

    // The pipes close only once the server, which shares them, has gone too.
    dev.kill("SIGKILL");
    await once(dev, "close");
  });
});
