import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { ROOT } from "../support/server.js";

function tsc(cwd: string, ...args: string[]) {
  const { status, stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), args, { cwd, encoding: "utf8" });
  expect(status, stdout).to.equal(0);
}

describe("the published types", () => {
  cleansUp();

  it("infer a game, reject its typos, and still take a program of the first release", () => {
    const folder = tempFolder();
    const installed = join(folder, "node_modules/duskhall");
    mkdirSync(installed, { recursive: true });
    cpSync(join(ROOT, "package.json"), join(installed, "package.json"));
    symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"));
    tsc(ROOT, "-p", "tsconfig.build.json", "--noCheck", "--emitDeclarationOnly", "--outDir", join(installed, "dist"));

    writeFileSync(join(folder, "package.json"), '{"type":"module"}');
    for (const part of ["types", "games"])
      cpSync(join(ROOT, "test/fixtures", part), join(folder, part), { recursive: true });
    const flags = "--strict --noEmit --skipLibCheck --module nodenext --target es2022".split(" ");
    tsc(folder, ...flags, "types/typed.ts", "types/first-release.ts");
  });
});
