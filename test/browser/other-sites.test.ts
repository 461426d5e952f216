import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect } from "chai";
import { useBrowser } from "../support/browser.js";
import { onCleanUp, tempFolder } from "../support/clean-up.js";
import { ROOT, serve } from "../support/server.js";

/** Another site, whose page has the stock Socket.IO client. */
async function otherSite() {
  const page = `<script>${readFileSync(join(ROOT, "node_modules/socket.io-client/dist/socket.io.min.js"))}</script>`;
  const site = createServer((_request, response) => response.setHeader("Content-Type", "text/html").end(page));
  await once(site.listen(0, "127.0.0.1"), "listening");
  onCleanUp(() => (site.close(), site.closeAllConnections()));
  return `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
}

describe("a browser's rules on origins", () => {
  const open = useBrowser();

  it("let a listed site use long polling and send a token, and no other site", async () => {
    const [listed, unlisted] = [await otherSite(), await otherSite()];
    const { url } = await serve({ allowedOrigins: [listed] });
    const visit = `(async () => {
      const socket = io("${url}", { transports: ["polling"], reconnection: false, auth: { name: "Ada" } });
      const welcome = await new Promise((resolve) => socket.on("welcome", resolve).on("connect_error", resolve));
      const headers = { Authorization: "Bearer " + welcome.token };
      const profile = await fetch("${url}/api/players/" + welcome.playerId, { headers }).then((reply) => reply.json(), () => null);
      return [welcome.playerId ? "welcome" : welcome.message, profile && profile.name];
    })()`;
    const expected = /CORS policy|Failed to load resource/;
    expect(await (await open(listed, { expected })).evaluate(visit)).to.eql(["welcome", "Ada"]);
    expect(await (await open(unlisted, { expected })).evaluate(visit)).to.eql(["xhr poll error", null]);
  });

  it("let our pages load a module and a worker of our own", async () => {
    const clientDir = tempFolder();
    const files = {
      "index.html": `<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>`,
      "main.js": `import("/screen.js")`,
      "screen.js": `new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data)`,
      "worker.js": `postMessage("The worker runs")`,
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(clientDir, name), text);
    const page = await open((await serve({ clientDir })).url);
    await page.getByText("The worker runs").waitFor();
  });
});
