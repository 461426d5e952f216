import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { open } from "lmdb";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { startDuel } from "../../support/player.js";
import { DUSKHALL, spawnServer } from "../../support/server.js";

/** Runs a command as a container does: as process 1, and with mounts of its own. It needs Linux, but not root. */
const CONTAINED = ["unshare", "--map-root-user", "--pid", "--mount", "--fork", "--kill-child"];
const SERVE = [process.execPath, ...DUSKHALL, "serve"];

async function refusal(DATA_DIR: string, command: string[]) {
  const { code, lines } = await spawnServer({ DATA_DIR }, command).then(
    () => expect.fail("It started"),
    (error) => error,
  );
  // LMDB's native code has a few words of its own on standard error.
  const said = lines.map((line: string) => line.replace(/^Write error.*?size \d+/, "")).filter(Boolean);
  expect([code, said.length], lines.join("\n")).to.eql([1, 1]);
  return said[0];
}

describe("a data folder in a container", () => {
  cleansUp();
  before(function () {
    if (spawnSync(CONTAINED[0]!, [...CONTAINED.slice(1), "true"]).status === 0) return;
    console.log("      Skipped: this system does not let unshare make namespaces.");
    this.skip();
  });

  it("is refused to a second server with the same process id, and is free again once the first is killed", async () => {
    const DATA_DIR = tempFolder();
    const first = await spawnServer({ DATA_DIR }, [...CONTAINED, ...SERVE]);
    expect(await refusal(DATA_DIR, [...CONTAINED, ...SERVE])).to.match(/^Another server is using the data folder/);
    await startDuel(first.url);
    await first.kill();
    await spawnServer({ DATA_DIR }, [...CONTAINED, ...SERVE]);
  });

  /** Serves from a small disk, on which `prepare` has left no room. */
  const onFullDisk = (prepare: string) => {
    const fill = `(cd "$DATA_DIR" && ${prepare} && cat /dev/zero > other) 2> /dev/null`;
    return [
      ...CONTAINED,
      "sh",
      "-c",
      `mount -t tmpfs -o size=4m tmpfs "$DATA_DIR" && { ${fill}; exec "$@"; }`,
      "--",
      ...SERVE,
    ];
  };

  it("is refused in one line if the disk is full at the first start", async () => {
    expect(await refusal(tempFolder(), onFullDisk("true"))).to.match(/^Cannot write to .*: the disk is full/);
  });

  it("is refused in one line if the disk has no room for the tables that it lacks", async () => {
    const path = tempFolder();
    await open({ path, noSubdir: false }).close();
    const command = onFullDisk(`cp "${path}"/* .`);
    expect(await refusal(tempFolder(), command)).to.match(/^Cannot (write to|use) .*: the disk is full/);
  });
});
