import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { ROOT, serve } from "../support/server.js";

describe("A link to the site", () => {
  cleansUp();
  async function site(options = {}) {
    const clientDir = tempFolder();
    for (const file of ["index.html", "public/preview.jpg"])
      copyFileSync(join(ROOT, "client-demo", file), join(clientDir, file.replace("public/", "")));
    return (await serve({ clientDir, ...options })).url;
  }
  const visit = (url: string, accept = "text/html,*/*;q=0.8") =>
    fetch(url, { redirect: "manual", headers: { accept } });

  it("that leads nowhere gives a browser a page, and a program JSON", async () => {
    const url = await site();
    const answers = [visit(`${url}/nope`), visit(`${url}/nope`, "*/*"), visit(`${url}/api/nope`)];
    const kinds = (await Promise.all(answers)).map(({ status, headers }) => `${status} ${headers.get("content-type")}`);
    expect(kinds.map((kind) => kind.split(";")[0])).to.eql([
      "404 text/html",
      "404 application/json",
      "404 application/json",
    ]);
  });

  it("works with the end of its sentence on it", async () => {
    const url = await site();
    const leadsTo = async (path: string) => (await visit(url + path)).headers.get("location");
    for (const ending of [".", ")", ").", ",", "!", "...", "…", "。", "”", '"', ">", "**", " "])
      expect(await leadsTo(`/room/a_b-${ending}?x=1`), ending).to.equal("/room/a_b-?x=1");
    expect(await leadsTo("/watch.")).to.equal("/watch");
    expect(await leadsTo("/).")).to.equal("/");
    for (const path of ["/room/a_b-", "/player/ada.", "//example.org.", "/preview.jpg"])
      expect(await leadsTo(path), path).to.equal(null);
  });

  it("has a title and a picture for chat apps", async () => {
    const url = await site({ hallName: 'The "<b>" $& club' });
    const tagIn = async (page: string, name: string) =>
      new RegExp(`"og:${name}" content="([^"]*)"`).exec(await (await visit(page, "*/*")).text())?.[1];
    expect(await tagIn(`${url}/room/abc`, "title")).to.equal("Come and play · The &#34;&#60;b&#62;&#34; $&#38; club");
    expect((await fetch((await tagIn(url, "image"))!)).headers.get("content-type")).to.equal("image/jpeg");
    const behindProxy = await site({ publicUrl: "https://games.example.com" });
    expect(await tagIn(behindProxy, "image")).to.equal("https://games.example.com/preview.jpg");
  });
});
