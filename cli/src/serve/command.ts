import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { repeated } from "#cli/common/repeated.js";
import { explained } from "#cli/common/usage-error.js";

/** A platform allows 30 s between SIGTERM and SIGKILL. Nothing is lost by leaving sooner. */
const LONGEST_EXIT_MS = 9000;

interface ServeFlags {
  port?: string;
  host?: string;
  dataDir?: string;
  game?: string[];
  watch?: boolean;
  /** For the process that `--watch` starts, which must not outlive a watcher that is killed. */
  stopWithParent?: boolean;
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("host the games; set REDIS_URL to keep them in Redis")
    .option("--port <number>", "the port to listen on (default: PORT, or 3000)")
    .option("--host <address>", "the address to listen on (default: HOST, or every one)")
    .option("--data-dir <folder>", "the embedded store's folder (default: DATA_DIR, or ./data)")
    .option("--game <path or id>", "serve only the games named; repeat it for each", repeated)
    .option("--watch", "restart when a game's source is edited; matches carry on")
    .addOption(new Option("--stop-with-parent").hideHelp())
    .action(async (flags: ServeFlags, command: Command) => {
      if (!flags.watch) return serve(flags);
      const { restartOnEdit } = await import("./restart-on-edit.js");
      await explained(command, restartOnEdit(flags.game ?? []));
    });
}

async function serve({ port, host, dataDir, game, stopWithParent }: ServeFlags): Promise<void> {
  // A room's state outlives a collection or two, from which V8 concludes that all such objects should be made in its
  // old space. Dead ones there keep their young parts alive, and a busy server then needs a full collection every few seconds.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const { StartupError, optionsFromEnv, startServer } = await import("#server/index.js");
  const { env } = process;
  try {
    const options = optionsFromEnv({
      ...env,
      PORT: port ?? env.PORT,
      HOST: host ?? env.HOST,
      DATA_DIR: dataDir ?? env.DATA_DIR,
    });
    const starting = startServer({ ...options, games: game ?? options.games });
    // Signals may come more than once, and before the server is up.
    const stop = (): void => {
      setTimeout(() => process.exit(1), LONGEST_EXIT_MS);
      void starting
        .then((server) => server.close())
        .then(
          () => process.exit(0),
          () => process.exit(1),
        );
    };
    process.on("SIGTERM", stop).on("SIGINT", stop);
    if (stopWithParent) process.on("disconnect", stop);
    if (stopWithParent && !process.connected) stop();
    await starting;
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    process.stderr.write(`${error.message}\n`, () => process.exit(1));
  }
}
