import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { duskhall } from "./terminal.js";

function saved(contents: string | Buffer): string {
  const path = join(tempFolder(), "house.txt");
  writeFileSync(path, contents);
  return path;
}

describe("duskhall play, with no server", () => {
  cleansUp();

  it("plays a mansion to a win, from a plan as Windows saves it and moves in any spelling", async () => {
    const plan = saved(Buffer.from("\ufeff. . s\r\n\r\nu . .\r\n. . e\r\n", "utf16le"));
    const typed = "\ufeffL\r\nleft\r\ndance\r\n\r\nmark a1 go\r\n  UP \r\nup\r\n\u001b[Cgo down\r\nd";
    const { code, output } = await duskhall(["play", "mansion", "--floorplan", plan, "--name", "Ada"]).finish(typed);
    expect(output)
      .to.include("The doors slam shut behind Ada. It doesn't seem like they can be reopened...")
      .and.include("The doors of A2 are locked")
      .and.include('"dance" is not a command')
      .and.include("Ada marks A1 as the way to go.")
      .and.include("outer wall")
      .and.include("escapes with 165 courage")
      .and.include("You escaped!")
      .and.not.include("\u001b");
    expect(code).to.equal(0);
  });

  it("plays a mansion to a loss, reveals the map, and exits though the input stays open", async () => {
    const game = duskhall([
      "play",
      "mansion",
      "--floorplan",
      saved("..P\nG..\n..E"),
      "--courage",
      "20",
      "--rules",
      "classic",
    ]);
    game.type("l\nl\n");
    const { code, output } = await game.ended;
    expect(output).to.include(" 1 |  .    .    P   |").and.include("The mansion wins. You lost.");
    expect(code).to.equal(0);
  });

  it("plays a duel against a bot to its end", async () => {
    const typed = `learn 1\n${"attack 1\n".repeat(100)}`;
    const args = ["play", "duel", "--rules", "classic", "--as", "enemy", "--level", "easy", "--seed", "1"];
    const { code, output } = await duskhall(args).finish(typed);
    expect(output).to.include("Challenger learns").and.include("Easy bot learns");
    expect(output).to.match(/The enemies win\. You won!|The heroes win\. You lost\./);
    expect(code).to.equal(0);
  });

  it("says so when the input ends before the match", async () => {
    const { code, output } = await duskhall(["play", "mansion", "--size", "5", "--seed", "3"]).finish("r\n");
    expect(output).to.include("goes right to D3").and.include("You leave before the end.");
    expect(code).to.equal(0);
  });

  it("refuses a floorplan with the line and the cause", async () => {
    const plan = saved("\n..E\n\n...\nE..\n");
    const { code, output } = await duskhall(["play", "mansion", "--floorplan", plan]).finish();
    expect(output).to.equal(`error: ${plan}: line 5 has a second exit, after the one in line 2.\n`);
    expect(code).to.equal(1);
  });
});
