import { expect } from "chai";
import { withoutEnvelope } from "#shared/engine/core/fields.js";

describe("an action's own fields", () => {
  it("are its payload without the engine's, and none if it has no payload", () => {
    expect(withoutEnvelope({ roomId: "r", commandId: "c", turnNumber: 3, count: 2 })).to.eql({ count: 2 });
    expect([undefined, null].map(withoutEnvelope)).to.eql([{}, {}]);
  });
});
