import { expect } from "chai";
import { type ClientOptions, connect } from "#sdk/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { serve } from "../support/server.js";
import { must } from "../support/table.js";

async function open(url: string, options: ClientOptions = {}) {
  const client = await connect(url, options);
  onCleanUp(() => client.close());
  return client;
}

describe("a client's account", () => {
  cleansUp();

  it("signs in by password, and replaces its token, which closes every other client", async () => {
    const { url } = await serve();
    const login = { username: "Ada", password: "a long quiet night" };
    const first = await open(url);
    must(await first.account.register(login.username, login.password));
    const second = await open(url, { login });
    const { token, playerId } = second;
    expect(playerId).to.equal(first.playerId);

    const signedOut = first.next("connectError");
    must(await second.account.replaceToken("Laptop"));
    expect((await signedOut).code).to.equal("BAD_TOKEN");
    expect(first.status).to.equal("closed");
    expect(must(await second.account.get()).devices.map(({ label }) => label)).to.eql(["Laptop"]);
    expect(await open(url, { token }).catch(({ code }) => code)).to.equal("BAD_TOKEN");
    expect((await open(url, { token: second.token })).playerId).to.equal(playerId);
  });
});
