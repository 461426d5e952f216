import { expect } from "chai";
import { connect } from "#sdk/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { spawnServer } from "../support/server.js";

describe("a client's idea of the server's time", () => {
  cleansUp();

  it("holds when the device's clock is set, and is checked again after what may have been a sleep", async () => {
    const client = await connect((await spawnServer({})).url);
    const real = Date.now;
    onCleanUp(() => ((Date.now = real), client.close()));
    for (const shift of [-120_000, 120_000]) {
      Date.now = () => real() + shift;
      expect(client.serverNow()).to.be.closeTo(real(), 20_000);
    }
    await client.next("welcome");
    expect(client.serverNow()).to.be.closeTo(real(), 20_000);
  });
});
