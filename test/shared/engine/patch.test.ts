import { expect } from "chai";
import fc from "fast-check";
import jsonPatch from "fast-json-patch";
import { applyPatch, patchBetween } from "#shared/engine/protocol/patch.js";

const key = fc.constantFrom("a", "b", "id", "a/b", "~", "~1", "0", "", "-");
const { document } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, 1, "x"),
    fc.array(tie("value"), { maxLength: 5 }),
    tie("document"),
  ),
  document: fc.dictionary(key, tie("value"), { noNullPrototype: true }),
}));

describe("patches", () => {
  it("lead from any value to any other, whichever library applies them", () => {
    const leads = (before: any, after: any) => {
      const untouched = structuredClone(before);
      const patch = JSON.parse(JSON.stringify(patchBetween(before, after)));
      expect(applyPatch(before, patch)).to.eql(after);
      expect(jsonPatch.applyPatch(before, patch, true, false).newDocument).to.eql(after);
      expect(before).to.eql(untouched);
    };
    fc.assert(fc.property(document, document, leads), { seed: 1, numRuns: 1000 });
  });

  it("treat the keys that every object inherits as any others", () => {
    const inherited = fc.constantFrom("constructor", "__proto__", "toString", "hasOwnProperty", "prototype", "a");
    const { json } = fc.letrec<{ json: string }>((tie) => ({
      json: fc
        .array(fc.tuple(inherited, fc.oneof({ maxDepth: 2 }, fc.constantFrom("1", "2", "null"), tie("json"))), {
          maxLength: 4,
        })
        .map((fields) => `{${fields.map(([name, value]) => `"${name}":${value}`)}}`),
    }));
    const sorted = (value: any): unknown =>
      value && typeof value === "object"
        ? [
            Object.getPrototypeOf(value) === Object.prototype,
            Object.keys(value)
              .sort()
              .map((name) => [name, sorted(value[name])]),
          ]
        : value;
    const leads = (from: string, to: string) => {
      const [before, after] = [JSON.parse(from), JSON.parse(to)];
      const patch = JSON.parse(JSON.stringify(patchBetween(before, after)));
      expect(sorted(applyPatch(before, patch))).to.eql(sorted(after));
      expect(sorted(before)).to.eql(sorted(JSON.parse(from)));
    };
    fc.assert(fc.property(json, json, leads), { seed: 1, numRuns: 500 });
    expect(patchBetween({ constructor: 1 }, {})).to.eql([{ op: "remove", path: "/constructor" }]);
    expect(patchBetween({}, { toString: 1 })).to.eql([{ op: "add", path: "/toString", value: 1 }]);
  });

  it("name only what changed", () => {
    const [one, two, three] = [{ id: 1 }, { id: 2 }, { id: 3 }];
    expect(patchBetween({ list: [one, two, three], n: 1 }, { list: [one, three], n: 1 })).to.eql([
      { op: "remove", path: "/list/1" },
    ]);
  });

  it("treat undefined as JSON does", () => {
    expect(patchBetween({ a: 1, b: undefined, d: 1 }, { a: undefined, c: undefined, d: 1 })).to.eql([
      { op: "remove", path: "/a" },
    ]);
  });
});
