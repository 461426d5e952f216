// Sets up Cloudflare's runtime to serve the duel's Durable Object.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

const { default: binary, compatibilityDate } = createRequire(import.meta.url)("workerd");

/** It listens on loopback only, and whatever it might send out goes to a network that allows no address. */
export async function workerdCommand({ port, folder }) {
  await build({
    entryPoints: [join(import.meta.dirname, "durable-objects.js")],
    outfile: join(folder, "worker.js"),
    bundle: true,
    format: "esm",
    external: ["cloudflare:workers"],
  });
  const config = join(folder, "config.capnp");
  writeFileSync(
    config,
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "duels")],
      services = [
        (name = "internet", network = (allow = [])),
        (name = "disk", disk = (path = ${JSON.stringify(folder)}, writable = true)),
        (name = "duels", worker = (
          modules = [(name = "worker.js", esModule = embed "worker.js")],
          compatibilityDate = "${compatibilityDate}",
          globalOutbound = "internet",
          bindings = [(name = "ROOMS", durableObjectNamespace = "DuelRoom")],
          durableObjectNamespaces = [(className = "DuelRoom", uniqueKey = "rooms", enableSql = true)],
          durableObjectStorage = (localDisk = "disk"),
        )),
      ],
    );`,
  );
  return [binary, "serve", config];
}
