import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { cleansUp, onCleanUp, tempFolder } from "../../support/clean-up.js";
import { needs, needsThat } from "../../support/programs.js";
import { ROOT, serve, spawnServer } from "../../support/server.js";
import { findPython } from "./python.js";
import { duskhall, folderOf } from "./run.js";

async function hosted(url: string, game: string, options: object, as?: string) {
  const client = await connect(url);
  onCleanUp(() => client.close());
  const { roomId } = (await client.createRoom(game, options)) as any;
  const { room } = (await client.joinRoom(roomId, as)) as any;
  return { room, link: `${url}/room/${roomId}` };
}

describe("Python on a live server", () => {
  cleansUp();
  needs("python");

  it("plays through duskhall bot, under a path, with the army beside its file", async () => {
    const folder = folderOf({ "bob.enemy.txt": "Army: Pack\nWolf" });
    copyFileSync(join(ROOT, "examples/python/arena_bot.py"), join(folder, "bob.py"));
    const { room, link } = await hosted((await serve({ basePath: "/play" })).url, "skirmish", { pointsLimit: 100 });
    await room.addBot("hero", "easy");
    const { code, stdout, stderr } = await duskhall("bot", join(folder, "bob.py"), link);
    expect(code, stderr).to.equal(0);
    const { board, seats, result } = await room.until((state: any) => state.result);
    expect([board.armies.enemy.name, seats.enemy1.name]).to.eql(["Pack", "bob"]);
    expect(stdout).to.match(/^Result: /m);
    if (result.winner) expect(stdout).to.include(result.winner === "enemy" ? "You won!" : "You lost.");
  });

  describe("over the wire", () => {
    let python: string | undefined;
    needsThat(
      () => (python = findPython("socketio", "websocket", "requests")),
      "No python3 has python-socketio. Install it with: apt-get install python3-socketio python3-websocket python3-requests",
    );

    async function wireBot(...args: string[]) {
      const child = spawn(python!, [join(ROOT, "examples/python/wire_bot.py"), ...args]);
      onCleanUp(() => child.kill("SIGKILL"));
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      expect(code, stderr).to.equal(0);
      return stdout;
    }

    it("plays a duel against the easy bot, in a hall under a path", async () => {
      expect(await wireBot((await serve({ basePath: "/play" })).url)).to.match(/Winner: (hero|enemy) \(defeat\)/);
    });

    it("keeps its seat when the server is killed, and when it is stopped", async () => {
      const env = { DATA_DIR: tempFolder() };
      let server = await spawnServer(env);
      const { room, link } = await hosted(server.url, "duel", { rules: "classic", turnSeconds: 0 }, "hero");
      const played = wireBot(link, "enemy");
      await room.ready();
      const myTurn = () => Promise.race([room.until(() => room.isMyTurn || room.state.result), played]);
      for (const signal of ["SIGKILL", "SIGTERM"] as const) {
        await myTurn();
        await server.kill(signal);
        server = await spawnServer({ ...env, PORT: String(server.port) });
        expect(await room.pass()).to.include({ ok: true });
      }
      for (await myTurn(); !room.state.result; await myTurn()) await room.pass();
      expect(await played).to.include("Winner: enemy (defeat)");
    });
  });
});
