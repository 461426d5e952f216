import { createCipheriv } from "node:crypto";
import { expect } from "chai";
import { SecretRandom } from "#shared/engine/chance/secret-random.js";

const rolls = (random: SecretRandom, count: number) => Array.from({ length: count }, () => random.below(2 ** 32));

describe("a match's generator", () => {
  it("is the ChaCha20 stream of its key", () => {
    const random = new SecretRandom();
    const stream = createCipheriv("chacha20", Buffer.from(random.save().key, "hex"), Buffer.alloc(16)).update(
      Buffer.alloc(800),
    );
    expect(rolls(random, 200)).to.eql(Array.from({ length: 200 }, (_, at) => stream.readUInt32LE(at * 4)));
  });

  it("carries on from wherever it was saved", () => {
    const all = rolls(SecretRandom.fromSeed(7), 150);
    for (const drawn of [0, 1, 63, 64, 65, 130]) {
      const random = SecretRandom.fromSeed(7);
      rolls(random, drawn);
      expect(rolls(new SecretRandom(random.save()), 150 - drawn)).to.eql(all.slice(drawn));
    }
  });

  it("has a key of its own unless it is seeded", () => {
    expect(new SecretRandom().save().key).to.have.length(64).and.not.equal(new SecretRandom().save().key);
  });
});
