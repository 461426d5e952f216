import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { DUSKHALL, eventually, getJson, serve, spawnServer } from "../support/server.js";

const GAME = `import { defineGame, z } from "duskhall/game";
import { title } from "@lib/title";
const size = z.enum(["small", "large"]).meta({ id: "Size", title: "Board size" });
export default defineGame({
  id: "laid-out", title, seats: { player: 1 },
  options: z.object({ size: size.default("small"), other: size.optional() }).meta({ id: "Options" }),
  setup: () => ({}), turn: () => ({ number: 1, seatIds: ["player1"] }), board: (state) => state,
  actions: { grow: { payload: z.object({ size }), run() {} } },
});`;

function project(files: Record<string, string>) {
  const folder = tempFolder();
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const file of Object.entries(files)) write(...file);
  return { write, game: join(folder, "app/games/game.ts") };
}

const LAYOUT = {
  "package.json": '{"type": "module"}',
  "base.json": '{"compilerOptions": {"paths": {"@lib/*": ["./lib/*"]}}}',
  "app/tsconfig.json": '{\n  // Shared with the site.\n  "extends": "../base.json",\n}',
  "app/games/game.ts": GAME,
  "lib/title.ts": 'export { title } from "../words/title.js";',
  "words/title.js": 'export const title = "First";',
};

const described = async (url: string) => (await getJson(`${url}/api/games`)).body.games[0];

describe("A game in a project as people lay it out", () => {
  cleansUp();

  it("imports through the paths of tsconfig.json, and keeps a named schema a list of choices", async () => {
    const { title, options, actions } = await described((await serve({ games: [project(LAYOUT).game] })).url);
    expect(title).to.equal("First");
    for (const field of [options.properties.size, options.properties.other, actions.grow.properties.size])
      expect(field).to.deep.include({ enum: ["small", "large"], title: "Board size" });
  });

  it("loads though its tsconfig.json extends a package that is not installed", async () => {
    const { game } = project({
      ...LAYOUT,
      "app/tsconfig.json": '{"extends": "@tsconfig/strictest"}',
      "app/games/game.ts": GAME.replace("@lib/title", "../../lib/title.js"),
    });
    expect((await described((await serve({ games: [game] })).url)).title).to.equal("First");
  });

  it("restarts under --watch for every file that it imports, wherever that lies", async () => {
    const { game, write } = project(LAYOUT);
    const { lines } = await spawnServer({}, [process.execPath, ...DUSKHALL, "serve", "--game", game, "--watch"]);
    const urls = () => lines.flatMap((line) => /is open at (http:[^\s"]+)/.exec(line)?.[1] ?? []);
    const titleAtStart = async (number: number) => (await described(await eventually(() => urls()[number]))).title;
    write("app/games/bug.json", "{}");
    write("words/title.js", 'export const title = "Second"; // It reads "cards.json".');
    expect(await titleAtStart(1)).to.equal("Second");
    write("words/cards.json", "[]");
    await titleAtStart(2);
    const changed = lines.flatMap((line) => /(\S+) has changed/.exec(line)?.[1] ?? []);
    expect(changed).to.eql(["title.js", "cards.json"]);
    write("lib/title.ts", 'export { title } from "../words/later.js";');
    await eventually(() => lines.some((line) => line.includes("after the next edit")));
    write("words/later.ts", 'export const title = "Third";');
    expect(await titleAtStart(3)).to.equal("Third");
  });
});
