import { expect } from "chai";
import { plainLine } from "#shared/engine/core/text.js";

describe("a plain line", () => {
  it("has no control codes, line breaks or marks that reverse the text", () => {
    expect(plainLine(" \u001b[2JAda\r\n\u009b\u202eLove\u2028lace\ud800 ")).to.equal("[2JAda Love lace");
  });

  it("keeps markup, accents and joined emoji as they are", () => {
    expect(plainLine("<b>Zoë</b> 🧙‍♀️ 名前")).to.equal("<b>Zoë</b> 🧙‍♀️ 名前");
  });
});
