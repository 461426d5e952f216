import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { player, playOn, startMatch } from "../../support/player.js";
import { serve } from "../../support/server.js";
import { duskhall } from "./terminal.js";

describe("duskhall play and watch, in a live room", () => {
  cleansUp();

  async function lobby(game: string, as: string, options: object, name = "Ada") {
    const { url } = await serve();
    const host = await player(url, { name });
    const { roomId } = await host.must("createRoom", { game, options: { turnSeconds: 0, ...options } });
    await host.must("joinRoom", { roomId, as });
    return { url, host, roomId };
  }

  it("joins a mansion by its link, gets its seat back after a restart, and prints no control code", async () => {
    const options = { floorplan: ["...", "...", "..E"] };
    const { url, host, roomId } = await lobby("mansion", "explorer", options, "Ada\u001b[2J\u009b31m");
    const run = (env = home) => duskhall(["play", `${url}/room/${roomId}`, "--name", "Ben"], env);
    const home = { XDG_STATE_HOME: tempFolder() };

    const first = run().finish("say Hello There\nright\n");
    await host.heard("chat", ({ messages }) => messages.some(({ text }: any) => text === "Hello There"));
    await host.must("ready", { roomId });
    expect((await first).output)
      .to.include("Ben goes right")
      .and.include("Your seat is kept");

    const second = run();
    second.type("down\n");
    await second.shows("Waiting for Ada");
    await host.must("chat", { roomId, text: "Boo\u001b]0;title\u0007" });
    await host.must("move", { roomId, direction: "down" });
    await second.shows("Ben finds the exit");
    await host.must("move", { roomId, direction: "right" });
    const { code, output } = await second.ended;
    expect(output)
      .to.include("Boo")
      .and.include("You escaped!")
      .and.not.match(/[^\P{Cc}\n]/u);
    expect(code).to.equal(0);
  });

  it("takes a duel's free side by --server and --room", async () => {
    const { url, host, roomId } = await lobby("duel", "hero", { rules: "classic", health: 1 });
    await host.must("ready", { roomId });
    const ended = duskhall(["play", "--server", url, "--room", roomId]).finish("learn 1\nattack\n");
    await host.sees(roomId, ({ phase }) => phase === "playing");
    for (const turn of [1, 3]) {
      await host.sees(roomId, (state) => state.turn.number === turn);
      await host.must("pass", { roomId });
    }
    expect((await ended).output).to.include("The enemies win. You won!");
  });

  it("shows each seat's chess clock", async () => {
    const { url } = await serve();
    const options = { rules: "classic", bankSeconds: 600, incrementSeconds: 90 };
    const { roomId, players } = await startMatch(url, "duel", ["hero", "enemy"], options);
    await players[0]!.must("pass", { roomId });
    const watching = duskhall(["watch", `${url}/room/${roomId}`]);
    await watching.shows("Clocks:");
    await players[1]!.must("resign", { roomId });
    expect((await watching.ended).output).to.match(
      /Waiting for enemy 1\.\nClocks: hero 0 11:[23]\d, enemy 1 (10:00|9:\d\d)\./,
    );
  });

  it("watches a skirmish to its end, with no input", async () => {
    const { url } = await serve();
    const { roomId, players } = await startMatch(url, "skirmish", ["hero", "enemy"], { seed: 1 });
    const watcher = duskhall(["watch", `${url}/room/${roomId}`]);
    const ended = watcher.finish();
    await watcher.shows("Beacon points");
    await playOn(roomId, players, 2);
    await players[0]!.must("resign", { roomId });
    const { code, output } = await ended;
    const story = players[0]!
      .all("diff")
      .slice(-3)
      .flatMap(({ events }) => events);
    for (const { message } of story) expect(output).to.include(message);
    expect(output).to.include("The enemies win by resignation.");
    expect(code).to.equal(0);
  });

  it("says why it cannot join", async () => {
    const { url } = await serve();
    const { roomId } = await startMatch(url, "mansion", ["explorer"]);
    const { code, output } = await duskhall(["play", `${url}/room/${roomId}`]).finish();
    expect(output).to.include("began without you").and.include("duskhall watch");
    expect(code).to.equal(1);
  });
});
