import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { startMatch } from "../support/player.js";
import { ROOT, serve } from "../support/server.js";

const DOCS = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const prose = (page: string) => read(page).replace(/^```.*?^```/gms, "");

function anchorsOf(page: string) {
  const headings = [...prose(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) => heading!.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

function brokenLinks(page: string) {
  const links = [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link!);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  return broken.map((link) => `${page}: ${link}`);
}

describe("the manual", () => {
  cleansUp();

  it("has no link to a missing file or heading", () => {
    expect(["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md", ...DOCS].flatMap(brokenLinks)).to.eql([]);
  });

  it("has every page in the README", () => {
    expect(DOCS.filter((page) => !read("README.md").includes(`](${page})`))).to.eql([]);
  });

  describe("its generated tables", () => {
    const generate = (...flags: string[]) =>
      spawnSync(process.execPath, ["--import", "tsx", "scripts/docs/main.ts", ...flags], {
        cwd: ROOT,
        encoding: "utf8",
      });

    it("are up to date", () => {
      const { status, stderr } = generate("--check");
      expect(status, stderr).to.equal(0);
    });

    it("fail the check when an event or a default differs", () => {
      const dir = tempFolder();
      writeFileSync(join(dir, "protocol.md"), read("docs/protocol.md").replace(/^\| `unready` .*\n/m, ""));
      writeFileSync(join(dir, "hosting.md"), read("docs/hosting.md").replace("| 3000 ", "| 3001 "));
      const { status, stderr } = generate("--check", "--dir", dir);
      expect(status).to.equal(1);
      expect(stderr).to.include("protocol.md is stale").and.include("hosting.md is stale");
    });
  });

  it("shows a game in the README that can be played to its end", async () => {
    const file = join(tempFolder(), "nim.js");
    writeFileSync(file, /^```js\n(.*?)^```/ms.exec(read("README.md"))![1]!);
    const { url } = await serve({ games: [file] });
    const { roomId, players } = await startMatch(url, "nim", ["player", "player"]);
    for (let move = 0; move < 5; move++) await players[move % 2]!.must("take", { roomId, count: 3 });
    const { result } = await players[0]!.sees(roomId, ({ phase }) => phase === "finished");
    expect(result!.winners).to.eql(["player1"]);
  });
});
