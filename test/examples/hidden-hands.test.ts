import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { cleansUp, tempFolder } from "../support/clean-up.js";
import { HEIRLOOMS } from "../support/outside-site.js";
import { type TestPlayer, player } from "../support/player.js";
import { DUSKHALL, eventually, getJson, spawnServer } from "../support/server.js";

/** What each seat bids in each round. No two bids are equal, since that would show a hand by the rules. */
const BIDS = { heir1: [1, 4], heir2: [5, 2], heir3: [3, 6] };

/** Heirlooms with a set deal, and a bot that writes down what it is given. */
function riggedGame(secondHand: number[], notes: string): string {
  const file = join(tempFolder(), "rigged.ts");
  writeFileSync(
    file,
    `import { appendFileSync } from "node:fs";
    import game from ${JSON.stringify(HEIRLOOMS)};
    const hands = [[1, 4, 7, 8], ${JSON.stringify(secondHand)}, [3, 6, 7, 8]];
    export default {
      ...game,
      allowSeed: true,
      setup(ctx) {
        const state = game.setup(ctx);
        state.heirs.forEach((heir, at) => (heir.hand = hands[at] ?? heir.hand));
        return state;
      },
      bots: {
        normal({ random, ...turn }) {
          appendFileSync(${JSON.stringify(notes)}, JSON.stringify({ ...turn, roll: random() }) + "\\n");
          return { event: "bid", payload: { card: ${JSON.stringify(BIDS.heir3)}[turn.state.turn.number - 1] } };
        },
      },
    };`,
  );
  return file;
}

/** Plays one match to its end. Gives all that each party got, as text in which ids and times are made alike. */
async function observe(secondHand: number[]) {
  const notes = join(tempFolder(), "bot.jsonl");
  const command = [process.execPath, ...DUSKHALL, "serve", "--game", riggedGame(secondHand, notes)];
  const { url } = await spawnServer({ BOT_THINK_SECONDS: "60" }, command);
  const people = await Promise.all(["Ada", "Bram", "Cy"].map((name) => player(url, { name })));
  const [ada, bram, cy] = people as [TestPlayer, TestPlayer, TestPlayer];
  const { roomId, code } = await ada.must("createRoom", {
    game: "heirlooms",
    options: { rounds: 2, seed: 7, turnSeconds: 0 },
  });
  const replies: unknown[] = [];
  const get = async (path: string) => getJson(url + path, { authorization: `Bearer ${ada.token}` });
  const everyoneSees = (fits: (state: any) => unknown) => Promise.all(people.map((one) => one.sees(roomId, fits)));

  await ada.must("joinRoom", { roomId, as: "heir" });
  await bram.must("joinRoom", { roomId, as: "heir" });
  await cy.must("joinRoom", { roomId, as: "spectator" });
  await ada.must("addBot", { roomId, as: "heir", level: "normal" });
  for (const one of [ada, bram]) await one.must("ready", { roomId });
  for (const round of [0, 1]) {
    await everyoneSees(({ turn }) => turn?.number === round + 1 && turn.seatIds.length === 2);
    await bram.must("bid", { roomId, card: BIDS.heir2[round] });
    await everyoneSees(({ turn }) => turn.seatIds.length === 1);
    for (const one of [ada, cy]) {
      // Bram holds a 9 in only one of the two matches.
      for (const card of [9, 10]) expect(await one.code("bid", { roomId, card })).not.to.equal("ok");
      await one.send("legalActions", { roomId, seatId: "heir2" });
      await one.must("joinRoom", { roomId, as: "spectator" });
    }
    for (const path of ["", "/replay"]) replies.push(await get(`/api/rooms/${roomId}${path}`));
    await ada.must("bid", { roomId, card: BIDS.heir1[round] });
  }
  await everyoneSees(({ result }) => result);
  for (const { playerId } of [ada, bram]) {
    replies.push(await eventually(async () => (await get(`/api/players/${playerId}`)).body.matches[0]));
  }
  for (const path of ["", "/replay"]) replies.push(await get(`/api/rooms/${roomId}${path}`));

  const ids = [
    roomId,
    code,
    ada.state(roomId).seats.heir3.playerId,
    ...people.flatMap((one) => [one.playerId, one.token]),
  ];
  const alike = (seen: unknown) =>
    ids.reduce((text, id, at) => text.replaceAll(id, `id${at}`), JSON.stringify(seen)).replace(/\b\d{13}\b/g, "0");
  // Presence is sent on a timer, and whether an answer or its diff comes first is a race.
  const framesOf = ({ frames }: TestPlayer) =>
    alike(frames.filter(([event]) => event !== "presence").toSorted(([one], [other]) => one.localeCompare(other)));
  const bot = alike(readFileSync(notes, "utf8").trim().split("\n"));
  return { player: framesOf(ada), spectator: framesOf(cy), bot, http: alike(replies), holder: framesOf(bram) };
}

describe("two matches that differ only in one seat's hand", () => {
  cleansUp();

  it("give everyone else the same frames, errors, bot inputs and HTTP replies", async () => {
    const [{ holder, ...one }, { holder: otherHolder, ...other }] = await Promise.all([
      observe([2, 5, 9, 9]),
      observe([1, 1, 2, 5]),
    ]);
    expect(one).to.eql(other);
    expect(holder).not.to.equal(otherHolder);
    expect(one.player).to.contain("NOT_IN_HAND").and.contain("[1,4,7,8]");
    expect(one.bot).to.contain("[3,6,7,8]");
    expect(one.spectator + one.http)
      .to.contain("takes the heirloom")
      .and.not.match(/"hand"|You draw/);
  });
});
