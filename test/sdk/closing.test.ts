import { expect } from "chai";
import { Client, type ClientStatus } from "#sdk/index.js";
import { cleansUp, onCleanUp } from "../support/clean-up.js";
import { startProxy } from "../support/proxy.js";
import { serve } from "../support/server.js";

describe("a client that is closed by one of its own listeners", () => {
  cleansUp();

  for (const moment of ["online", "reconnecting", "connectError"] as const) {
    it(`stays closed, on ${moment}`, async () => {
      const { port } = await serve();
      const [link, otherLink] = [await startProxy([port]), await startProxy([port])];
      const client = new Client(link.url);
      onCleanUp(() => client.close());
      const statuses: ClientStatus[] = [];
      const closed = new Promise<void>((resolve) => {
        const close = () => resolve(client.close());
        client.on("status", (status) => void (statuses.push(status), status === moment && close()));
        client.on("connectError", close);
      });
      client.on("welcome", () => {
        expect(client.status).to.equal("online");
        link.isDown = moment === "connectError";
        link.cut();
      });
      await closed;
      link.isDown = false;
      let handshakes = 0;
      link.onRequest = (chunk) => void (handshakes += Number(chunk.includes("GET /socket.io")));

      // Nothing tells of a connection that is not made, so a client that is left open shows how long one would take.
      const other = new Client(otherLink.url);
      onCleanUp(() => other.close());
      await other.next("welcome");
      for (const start = performance.now(); performance.now() - start < 1200; await other.next("welcome"))
        otherLink.cut();
      expect([client.status, statuses.at(-1), handshakes]).to.eql(["closed", "closed", 0]);
    });
  }
});
