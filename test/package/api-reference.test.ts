import { readFileSync } from "node:fs";
import { expect } from "chai";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const entries = Object.entries<{ default?: string }>(JSON.parse(read("package.json")).exports);

/** The names in the table of values under an entry point's heading. */
function valuesListed(entry: string) {
  const sections = read("docs/api.md").split(/^## /m);
  const section = sections.find((text) => text.startsWith(`\`${entry}\``)) ?? "";
  const table = section.split("\n\n").find((text) => text.startsWith("| Value")) ?? "";
  return [...table.matchAll(/^\| `(?:new |class |abstract class )?(\w+)/gm)].map(([, name]) => name);
}

describe("the API reference", () => {
  for (const [path, { default: built }] of entries) {
    if (!built) continue;
    const entry = path.replace(".", "duskhall");

    it(`lists each value that ${entry} exports, and no other`, async () => {
      const exported = Object.keys(await import(built.replace("./dist/", "../../")));
      expect(valuesListed(entry)).to.have.members(exported);
    });
  }
});
