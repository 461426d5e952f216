import { expect } from "chai";
import fc from "fast-check";
import { asJson, plainCopy } from "#shared/engine/define/json.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";

const key = fc.constantFrom("a", "b", "constructor", "__proto__");
const { json } = fc.letrec<{ json: unknown }>((tie) => ({
  json: fc.oneof(
    { depthSize: "small" },
    fc.constantFrom(null, 1, "x"),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie("json")), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

describe("a game's JSON", () => {
  it("is copied whole, whatever its keys are called", () => {
    const isSame = (value: unknown) => JSON.stringify(plainCopy(asJson("state", value))) === JSON.stringify(value);
    fc.assert(fc.property(json, isSame), { seed: 1, numRuns: 500 });
  });

  it("gives a board the same value and patch, whether or not it is told what the last was made from", () => {
    const property = fc.property(json, json, json, (kept, old, changed) => {
      const first = asJson("state", { kept, other: old });
      const second = asJson("state", { kept: plainCopy(kept), other: changed }, first);
      const [source, next] = [first, second].map((state) => ({ parts: [state.kept, state.other] }));
      const board = asJson("board", source);
      const [quick, slow] = [asJson("board", next, board, source), asJson("board", next, board)];
      expect(quick).to.eql(slow);
      expect(patchBetween(board, quick)).to.eql(patchBetween(board, slow));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("sees a change in a list that a game fills again for each board", () => {
    const cells = [Object.freeze({ at: 1 })] as object[];
    const source = { cells };
    const board = asJson("board", source);
    cells[0] = Object.freeze({ at: 2 });
    expect(asJson("board", { cells }, board, source)).to.eql({ cells: [{ at: 2 }] });
  });
});
