import { type Client, connect } from "#sdk/index.js";
import type { RunningServer, ServerOptions } from "#server/index.js";
import { type Visit, buildClient, useBrowser } from "./browser.js";
import { onCleanUp, tempFolder } from "./clean-up.js";
import { fixDice } from "./dice.js";
import { needs } from "./programs.js";
import { startRedis } from "./redis.js";
import { getJson, serve } from "./server.js";
import { must } from "./table.js";

/** Call in a top-level `describe`. Each test gets an empty server with the built browser game and fixed dice, and ways to visit it. */
export function useSite({ onRedis = false } = {}) {
  const openPage = useBrowser();
  if (onRedis) needs("redis");
  let server: RunningServer;
  let settings: ServerOptions;

  beforeEach(async () => {
    fixDice();
    const store = onRedis ? { redisUrl: (await startRedis()).url } : { dataDir: tempFolder() };
    settings = { clientDir: await buildClient(), ...store };
    server = await serve(settings);
  });

  const site = {
    get url() {
      return `http://127.0.0.1:${server.port}`;
    },

    /** A page in a browser of its own, as a new guest unless there is a `name` or a `token`. */
    async open(path: string, { name, ...visit }: Visit & { name?: string } = {}) {
      const token = name === undefined ? visit.token : (await site.player(name)).token;
      return openPage(site.url + path, { ...visit, token });
    },

    /** A player with no browser, on the SDK. */
    async player(name: string) {
      const client = await connect(site.url, { name });
      onCleanUp(() => client.close());
      return client;
    },

    /** A new lobby, with its host seated. */
    async host(client: Client, game: string, options: Record<string, unknown>, side: string) {
      const { roomId } = must(await client.createRoom(game, options));
      return must(await client.joinRoom<any>(roomId, side)).room;
    },

    /** A duel under way between Ada, the hero, and an enemy. */
    async duel(options: Record<string, unknown> = {}, enemyName = "Bram") {
      const [ada, bram] = [await site.player("Ada"), await site.player(enemyName)];
      const hero = await site.host(ada, "duel", { turnSeconds: 0, ...options }, "hero");
      const { room: enemy } = must(await bram.joinRoom<any>(hero.id, "enemy"));
      for (const room of [hero, enemy]) must(await room.ready());
      await hero.until(({ phase }) => phase === "playing");
      return { ada, bram, hero, enemy };
    },

    async get(path: string) {
      return (await getJson(site.url + path)).body;
    },

    /** Starts the server again with these settings. */
    configure(options: ServerOptions): Promise<void> {
      return site.restart(() => {}, options);
    },

    /** Stops the server, and starts it again on the same port and data once `meanwhile` is done. */
    async restart(meanwhile: () => unknown, options: ServerOptions = {}) {
      await server.close();
      await meanwhile();
      server = await serve({ ...settings, ...options, port: server.port });
    },
  };
  return site;
}
