import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pointsOf } from "#shared/games/skirmish/army/muster.js";
import { expect } from "chai";
import { readArmyFile } from "#cli/army/army-file.js";

const TYPED = "Fée’s Patrol\r\n- archer x2 (1 pt)\r\n- Knight + Shield\r\n";
const ARCHER = { id: "archer", upgrades: [] };
const LIST = { name: "Fée’s Patrol", units: [ARCHER, ARCHER, { id: "knight", upgrades: ["shield"] }] };
const POINTS = pointsOf(LIST.units);

function duskhallArmy(...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, ["--import", "tsx", "cli/src/main.ts", "army", ...args], (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr });
    });
  });
}

describe("duskhall army", () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), "duskhall-army-"))));
  after(() => rmSync(folder, { recursive: true }));
  function file(content: string | Buffer): string {
    writeFileSync(join(folder, "army.txt"), content);
    return join(folder, "army.txt");
  }

  it("prints a list tidied and priced, in a form that reads back the same", async () => {
    const { code, stdout, stderr } = await duskhallArmy("check", file(TYPED), "--limit", String(POINTS));
    expect(code).to.equal(0);
    expect(stdout).to.include(`Total: ${POINTS} pts`);
    expect(stderr).to.match(/Line 2: This costs \d+ points, not 1/);
    expect(await readArmyFile(file(stdout))).to.deep.include({ list: LIST, notes: [] });
  });

  it("fails an army that is a point over the limit", async () => {
    const { code, stdout } = await duskhallArmy("check", file(TYPED), "--limit", String(POINTS - 1), "--json");
    expect(code).to.equal(1);
    expect(JSON.parse(stdout).error).to.include({ code: "OVER_POINTS" });
  });

  it("fails an unknown name with its line and the nearest match", async () => {
    const { code, stderr } = await duskhallArmy("check", file("Mine\n2x Archr"));
    expect(code).to.equal(1);
    expect(stderr).to.include('Line 2: There is no unit called "Archr". Did you mean Archer?');
  });

  it("lists the catalogue", async () => {
    expect((await duskhallArmy("catalogue")).stdout).to.match(/^Shield +\d+ +\+1 defense\.$/m);
  });

  it("reads a file the same in each encoding that editors save, and as JSON", async () => {
    const utf16 = () => Buffer.from(`\ufeff${TYPED}`, "utf16le");
    const ansi = Buffer.from(TYPED.replace("’", "\x92"), "latin1");
    for (const content of [`\ufeff${TYPED}`, utf16(), utf16().swap16(), ansi, JSON.stringify(LIST)]) {
      expect(await readArmyFile(file(content))).to.deep.include({ list: LIST, points: POINTS });
    }
  });

  it("says why a file cannot be read", async () => {
    const cause = async (path: string) => ((await readArmyFile(path)) as any).message;
    expect(await cause(join(folder, "missing"))).to.include("there is no such file");
    expect(await cause(folder)).to.include("it is a folder");
    expect(await cause(file(Buffer.from([0x50, 0x4b, 0, 0])))).to.include("it is not plain text");
    expect(await cause(file("x".repeat(1_000_001)))).to.include("larger than 1 MB");
    expect(await cause(file('{"name": '))).to.include("The JSON is broken");
  });
});
