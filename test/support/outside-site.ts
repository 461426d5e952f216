import { join } from "node:path";
import { type Client, connect } from "#sdk/index.js";
import { buildClient } from "./browser.js";
import { onCleanUp, tempFolder } from "./clean-up.js";
import { DUSKHALL, ROOT, spawnServer } from "./server.js";

export const HEIRLOOMS = join(ROOT, "examples/heirlooms/game.ts");
export const WET_PAINT = join(ROOT, "examples/wet-paint/game.ts");
export const [MOONRISE, BRAG, REVERSI] = ["moonrise", "brag", "reversi"].map((name) =>
  join(ROOT, "examples", name, "game.ts"),
) as [string, string, string];

export const fixtureGame = (name: string) => join(ROOT, "test/fixtures/games", name);

/** A server process with the browser game and only these games. `crash` kills it, and starts another in its place, with the same games or others. */
export async function hostGames(games: string[], env: Record<string, string> = {}) {
  const command = (served: string[]) => [
    process.execPath,
    ...DUSKHALL,
    "serve",
    ...served.flatMap((game) => ["--game", game]),
  ];
  const settings = { DATA_DIR: tempFolder(), CLIENT_DIR: await buildClient(), ...env };
  let server = await spawnServer(settings, command(games));
  const { url, port } = server;
  return {
    url,

    async player(name: string): Promise<Client> {
      const client = await connect(url, { name });
      onCleanUp(() => client.close());
      return client;
    },

    async crash(meanwhile?: () => unknown, served = games) {
      await server.kill("SIGKILL");
      await meanwhile?.();
      server = await spawnServer({ ...settings, PORT: String(port) }, command(served));
    },
  };
}
