import { expect } from "chai";
import { mansionGame } from "#shared/games/mansion/game.js";
import { readFloorplan } from "#shared/games/mansion/index.js";
import { Table } from "#shared/engine/room/table.js";
import { must } from "../../../support/table.js";

const square = (size: number) => Array.from({ length: size }, (_, row) => (row ? "" : "E").padEnd(size, "."));

describe("a host's floorplan", () => {
  const open = (options: Record<string, unknown>) => Table.open(mansionGame, "host", options);

  const refused: [string, unknown, string][] = [
    ["is not square", ["...", "....", "..E"], "row 2 has 4 rooms, but a plan of 3 rows must be square"],
    ["has no exit", ["...", "...", "..."], "no exit"],
    ["has two exits", ["E..", "...", "..E"], "row 3 has a second exit"],
    ["has a snack in the middle", ["...", ".S.", "..E"], "middle room"],
    ["has the exit in the middle of an even size", ["....", "....", "..E.", "...."], "middle room"],
    ["has no route", ["...", "..G", ".UE"], "no route"],
    ["has a route only past a monster that can be walked through", ["...", "..I", ".WE"], "meets no monster"],
    ["has an unknown letter", ["..X", "...", "..E"], 'row 1 has "X"'],
    ["has a control code", ["..\u001b", "...", "..E"], "U+001B"],
    ["is too small", square(2), "3 to 25"],
    ["is too large", square(26), "3 to 25"],
    ["is empty", [], "no rooms"],
    ["is one string", "...\n...\n..E", "expected array"],
  ];
  for (const [fault, floorplan, cause] of refused) {
    it(`is refused if it ${fault}`, () => {
      const outcome: any = open({ floorplan });
      expect(outcome.code).to.equal("INVALID");
      expect(outcome.message).to.include("options.floorplan").and.include(cause);
    });
  }

  it("sets the size, and shows viewers only that it exists", () => {
    const { options } = must(open({ floorplan: square(25), size: 5 })).table.state;
    expect(options).to.include({ size: 25, hasFloorplan: true }).and.not.have.property("floorplan");
  });
});

describe("readFloorplan", () => {
  const forms = {
    "CRLF and a byte-order mark": "\ufeff...\r\nU.S\r\n..E\r\n",
    "old Mac line ends": "...\rU.S\r..E",
    "blank lines, indents and a comment": "# My house\n\n  ...\n \n  U.S\t\n\n  ..E\n\n",
    "spaces and lower case": ". . .\nu\u00a0. s\n. . e",
    "a spreadsheet's cells": '".",".","."\nU;.;S\n.\t.\tE\n,,',
    "a word processor's ellipsis": "…\nU.S\n..E",
    "a JSON array": '["...", "U.S", "..E"]',
    "the options of a room, as JSON": JSON.stringify({ floorplan: ["...", "U.S", "..E"] }, null, 2),
    "arrays of rooms": JSON.stringify([[..."..."], [..."U.S"], [..."..E"]]),
    "a list from Python": "['...', 'U.S', '..E',]",
    "a list from JavaScript": "[\n  '...',\n  'U.S',\n  '..E',\n];",
    "a size above it": "3\n...\nU.S\n..E",
    "a size in words": "Size: 3 x 3\n...\nU.S\n..E",
    "a block from a chat": "```text\n“...”\n“U.S”\n“..E”\n```",
    "a JSON array in a block from a chat": '```json\n["...", "U.S", "..E"]\n```',
    "a JSON array under comments": '// My house\n\n# The cellar\n["...", "U.S", "..E"]',
    "a sheet that names its divider": "sep=;\r\n.;.;.\r\nU;.;S\r\n.;.;E",
    "a comment that is spelled with a plan's letters": "# We\n# Wise guess\n...\nU.S\n..E",
    "a sheet with an empty first column": ",.,.,.\n,U,.,S\n,.,.,E",
    "long runs of quotes and dividers": `.${'"'.repeat(500_000)}..${",".repeat(200_000)}\nU.S\n..E`,
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`reads ${form}`, () => {
      expect(readFloorplan(text)).to.deep.equal({ ok: true, floorplan: ["...", "U.S", "..E"] });
    });
  }

  const refusals = {
    "\n\n...\n\n..\n..E": "line 5 has 2 rooms",
    "..E\n\n...\n\nE..": "line 5 has a second exit, after the one in line 1",
    "\n..E\n.g.\n...": "line 3 has G in the middle room",
    "\n.GE\n..U\n...": "exit in line 2",
    "..E\n...\n.#.": 'line 3 has "#"',
    "# . .\n...\n...\n..E": 'line 1 has "#"',
    "..E\n. .\n...": "line 2 has 2 rooms",
    "...\n#GG\n..E": 'line 2 has "#"',
    "...\n...\n..E\n\n#gg": 'line 5 has "#"',
    "....\n//GG\n....\n...E": 'line 2 has "/"',
    "4\n...\n...\n..E": "line 1 gives the size as 4 by 4, but the plan has 3 rows",
    "3x4\n...\n...\n..E": "3 by 4",
    '["...", ".G.", "..E"]': "row 2 has G in the middle room",
    '[["."," ",".","E"], [".",".","."], [".",".","."]]': "row 1 has an empty cell",
    ".,.,E,\n.,.,.,\n,G,.,.": "line 3 has an empty cell",
    ".,.,E\n.,,.,.\n.,.,.": "line 2 has an empty cell",
  };
  for (const [text, cause] of Object.entries(refusals)) {
    it(`refuses with "${cause}"`, () => {
      expect((readFloorplan(text) as any).message).to.include(cause);
    });
  }
});
