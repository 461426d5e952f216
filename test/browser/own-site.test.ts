import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect } from "chai";
import { build } from "esbuild";
import express from "express";
import { useBrowser } from "../support/browser.js";
import { onCleanUp, tempFolder } from "../support/clean-up.js";
import { HEIRLOOMS, hostGames } from "../support/outside-site.js";
import { DUSKHALL, ROOT } from "../support/server.js";

const PROGRAM = `
import { connect } from "duskhall/client";
import mount from "./screen/main.js";

const server = new URLSearchParams(location.search).get("server");
try {
  const client = await connect(server, { name: "Ada" });
  const { games } = await (await fetch(server + "/api/games")).json();
  const { roomId } = await client.createRoom(games[0].id, { rounds: 2 });
  const { room } = await client.joinRoom(roomId, "heir");
  for (const level of ["easy", "normal"]) await room.addBot("heir", level);
  await room.ready();
  await room.until(({ phase }) => phase === "playing");
  mount(document.body, room);
} catch (error) {
  document.body.textContent = error.name;
}`;

/** An author's project with the package installed in it, bundled for browsers. Gives the folder to serve. */
async function bundledSite(): Promise<string> {
  const folder = tempFolder();
  const installed = join(folder, "node_modules/duskhall");
  cpSync(join(DUSKHALL[0]!, "../../.."), join(installed, "dist"), { recursive: true });
  cpSync(join(ROOT, "package.json"), join(installed, "package.json"));
  cpSync(join(HEIRLOOMS, "../screen"), join(folder, "screen"), { recursive: true });
  writeFileSync(join(folder, "main.js"), PROGRAM);
  const page = '<link rel="icon" href="data:,"><script type="module" src="screen/bundle.js"></script>';
  writeFileSync(join(folder, "index.html"), `<!doctype html><meta charset="utf-8">${page}`);
  await build({
    entryPoints: [join(folder, "main.js")],
    outfile: join(folder, "screen/bundle.js"),
    bundle: true,
    format: "esm",
    nodePaths: [join(ROOT, "node_modules")],
  });
  return folder;
}

async function originFor(folder: string): Promise<string> {
  const server = express().use(express.static(folder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onCleanUp(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe("duskhall/client on an author's own site", () => {
  const open = useBrowser();

  it("plays a match from an allowed origin, and is refused from another", async () => {
    const folder = await bundledSite();
    const [allowed, other] = [await originFor(folder), await originFor(folder)];
    const { url } = await hostGames([HEIRLOOMS], { ALLOWED_ORIGINS: allowed });
    const page = await open(`${allowed}/?server=${url}`);
    for (const round of [1, 2]) {
      await page.getByText(`Round ${round} of 2`).waitFor();
      await page.getByRole("button", { name: /^Bid/ }).first().click();
    }
    await page.getByText("The sale is over.").waitFor();

    const refused = await open(`${other}/?server=${url}`, { expected: /CORS|WebSocket|Failed to load/ });
    expect(await refused.getByText(/Error|Round/).textContent()).to.equal("ConnectError");
  });
});
