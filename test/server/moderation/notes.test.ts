import { expect } from "chai";
import { cleansUp } from "../../support/clean-up.js";
import { type TestPlayer, player } from "../../support/player.js";
import { beat, duelBetween } from "../../support/rated.js";
import { serve } from "../../support/server.js";
import { ADMIN_TOKEN, admin } from "./steps.js";

const notesOf = async (one: TestPlayer, count: number): Promise<any[]> =>
  (await one.heard("notesChanged", ({ notes }) => notes.length === count)).notes;
const said = (notes: any[]) => notes.map(({ text, reason }) => (reason ? `${text} (${reason})` : text));

describe("a moderator's notes", () => {
  cleansUp();

  it("tell a player who was away all that was done and why, until they dismiss it on any device", async () => {
    const { url } = await serve({ adminToken: ADMIN_TOKEN });
    const [ada, bob] = [await player(url), await player(url)];
    await beat(url, ada, bob);
    const roomId = await duelBetween([ada, bob]);
    const { tournamentId } = await ada.must("createTournament", { game: "duel", format: "swiss", name: "Cup" });
    ada.socket.close();
    const until = Date.now() + 3_600_000;
    for (const [route, body] of [
      [`/players/${ada.playerId}/rename`, { name: "Pupil", reason: "A rude name" }],
      [`/players/${ada.playerId}/mute`, { reason: "Insults", until }],
      [`/players/${ada.playerId}/take-back-ratings`, { reason: "Cheating" }],
      [`/rooms/${roomId}/close`, { reason: "Spam" }],
      [`/tournaments/${tournamentId}/close`, undefined],
    ] as const)
      expect((await admin(url, `POST ${route}`, body)).code).to.equal("ok");

    const [phone, desk] = [await player(url, { token: ada.token }), await player(url, { token: ada.token })];
    const notes = await notesOf(phone, 5);
    expect(said(notes)).to.eql([
      "A moderator changed your name to Pupil. (A rude name)",
      "A moderator muted you. (Insults)",
      "A moderator took back your ratings, and gave back what others had lost to you. (Cheating)",
      "A moderator closed your room of Duel. (Spam)",
      "A moderator removed your tournament, Cup.",
    ]);
    expect(notes[1].until).to.equal(until);
    expect(said(await notesOf(bob, 2))[0]).to.contain("gave you back the rating points");
    await bob.must("dismissNote", { noteId: notes[1].noteId });
    await phone.must("dismissNote", { noteId: notes[0].noteId });
    expect(await notesOf(desk, 4)).to.eql(notes.slice(1));
  });

  it("say nothing of what was refused, one thing of what was done twice, and that a mute has ended", async () => {
    const { url } = await serve({ adminToken: ADMIN_TOKEN });
    const [ada, bob] = [await player(url), await player(url)];
    const roomId = await duelBetween([ada, bob]);
    expect((await admin(url, `POST /rooms/${roomId}/end`)).code).to.equal("WRONG_PHASE");
    expect((await admin(url, `POST /rooms/${roomId}/close`, { reason: 7 })).code).to.equal("INVALID");
    await admin(url, `DELETE /players/${ada.playerId}/ban`);
    for (const reason of ["Insults", "More insults"])
      await admin(url, `POST /players/${ada.playerId}/mute`, { reason });
    await admin(url, `DELETE /players/${ada.playerId}/mute`);
    const { notes } = await (await player(url, { token: ada.token })).heard("notesChanged");
    expect(said(notes)).to.eql(["A moderator ended your mute."]);
  });
});
