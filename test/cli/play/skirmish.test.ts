import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { render, wrapped } from "#cli/play/lines.js";
import { play } from "#cli/play/play.js";
import { skirmishControls } from "#cli/play/views/skirmish-controls.js";
import { letterOf } from "#cli/play/views/skirmish-signs.js";
import { skirmishView } from "#cli/play/views/skirmish.js";
import { placeName } from "#shared/engine/core/place.js";
import { botTurn } from "#shared/engine/driver/bots.js";
import { SimulatedRoom } from "#shared/engine/testing/simulated-room.js";
import { readyMadeArmies } from "#shared/games/skirmish/army/ready-made.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { cleansUp, tempFolder } from "../../support/clean-up.js";
import { player } from "../../support/player.js";
import { serve } from "../../support/server.js";
import { must } from "../../support/table.js";
import { duskhall } from "./terminal.js";

function skirmishOf(heroes: string[], enemies: string[]) {
  const players = Object.entries({ hero: heroes, enemy: enemies }).map(([side, ids]) => {
    return { side, name: side.padEnd(40, "!"), loadout: { units: ids.map((id) => ({ id })) } };
  });
  const { room } = must(
    SimulatedRoom.start(skirmishGame as any, { pointsLimit: 2000, seed: 1 }, players, { heard() {} }),
  );
  const understand = (line: string, seatId: string): any =>
    skirmishControls.understand(line.toLowerCase().split(" "), room.state.board as any, seatId);
  return { room: room as SimulatedRoom, understand };
}

function saved(list: string) {
  const path = join(tempFolder(), "army.txt");
  writeFileSync(path, list);
  return path;
}

/** An action as a player would type it. */
function typed(board: any, { event, payload }: any) {
  const [unit, foe] = [payload.unitId, payload.targetId].map((id) => id && letterOf(board, board.units[id]));
  const spell = board.tome.find(({ id }: any) => id === payload.spellId)?.name;
  const verb = event === "learnSpell" ? "learn" : spell ? "cast" : event;
  return [verb, unit, spell, foe && `at ${foe}`, payload.to && placeName(payload.to)].filter(Boolean).join(" ");
}

describe("the skirmish in a terminal", () => {
  cleansUp();

  it("has words for every legal action, and fits the largest armies to 24 rows all through", () => {
    const army = (ids: string[]) => Array.from({ length: 16 }, (_, index) => ids[index % ids.length]!);
    const { room, understand } = skirmishOf(army(["priestess", "archer", "wizard"]), army(["lich", "goblin", "wolf"]));
    const verbs = new Set<string>();
    for (const seatId of room.seatsToMove(5000)) {
      const board = room.state.board as any;
      const lines = skirmishView.draw(board, room.state, seatId, { columns: 79, rows: 18 });
      const texts = lines.flatMap((line) => wrapped(line, 79)).map((line) => render(line, false));
      expect(texts.length).to.be.at.most(18);
      const alive = Object.values<any>(board.units).filter(({ health }) => health > 0);
      expect(texts.join("\n").match(/\b\w[> ][A-Z][a-z]{3}/g)).to.have.length.at.least(alive.length);

      const request = room.table.botRequest(seatId);
      const action = skirmishGame.bots.normal!(botTurn(request) as any);
      for (const legal of request.actions.filter((one, index) => one.event !== "move" || index % 20 === 0)) {
        verbs.add(typed(board, legal).split(" ")[0]!);
        expect(understand(typed(board, legal), seatId).action).to.eql(legal);
      }
      must(room.act(seatId, action));
    }
    expect([...verbs]).to.have.members(["move", "attack", "cast", "learn", "pass"]);
    expect(room.state.phase).to.equal("finished");
  });

  it("knows units by name, shows any of them, and says what it did not understand", () => {
    const { room, understand } = skirmishOf(["archer", "archer", "wizard"], ["wolf"]);
    if (room.state.turn!.seatIds[0] === "enemy1") must(room.act("enemy1", { event: "pass", payload: {} }));
    const say = (line: string) => understand(line, "hero1");
    expect(say("move archer 2 to F7").action).to.eql(say("m b f7").action);
    expect(say("pass archer").message).to.equal("That could be Archer 1 or Archer 2.");
    expect(say("pass w").message).to.include('no "w" among your units');
    expect(say("attack d").message).to.equal("Say first which unit acts: A, B, C.");
    expect(say("attack a b").message).to.include("among your foes");
    expect(say("move a z1").message).to.include("a cell of the map");
    expect(say("learn wiz fire").message).to.include("Say which spell: ");
    expect(say("dance")).to.equal(null);
    const shown = say("show d").explanation.map((line: any) => render(line, false));
    expect(shown.join("\n")).to.match(/\+ \+[^]*d Wolf, on E2\nquality \d.*speed \d[^]*Reaches/);
    must(room.act("hero1", say("move wizard d7").action));
    const { id, name } = (room.state.board as any).tome[0];
    expect(say(`learn ${name}`).action.payload.spellId).to.equal(id);
  });

  it("plays a bot to the end with a ready-made army", async () => {
    const { name } = readyMadeArmies("enemy", 100)[0]!;
    const args = ["play", "skirmish", "--army", name.toUpperCase(), "--points", "100", "--seed", "1"];
    const { code, output } = await duskhall(args).finish("pass\n".repeat(60));
    expect(output).to.include(`: ${name}, `).and.include("enemies (you)").and.include("The heroes win. You lost.");
    expect(code).to.equal(0);
  });

  it("refuses an army with the cause", async () => {
    const refusal = async (flags: object) => ((await play("skirmish", flags)) as any).message;
    expect(await refusal({ army: "nobody" })).to.include(`${readyMadeArmies("hero", 300)[0]!.name} (hero)`);
    expect(await refusal({ army: "none.txt" })).to.include("no such file");
    expect(await refusal({ army: saved("16x Dragon") })).to.match(/^--army: .*over/);
    expect(await refusal({ army: saved("Wolf"), as: "hero" })).to.include("fights for the enemies");
  });

  it("brings a list to a live room, also after the options change, and takes no seat with one that is too dear", async () => {
    const { url } = await serve();
    const host = await player(url);
    const { roomId } = await host.must("createRoom", { game: "skirmish", options: { turnSeconds: 0 } });
    await host.must("joinRoom", { roomId, as: "spectator" });
    const joined = (list: string) => duskhall(["play", `${url}/room/${roomId}`, "--army", saved(list)]);
    expect((await joined("16x Dragon").finish()).code).to.equal(1);
    expect(host.state(roomId).seats).to.eql({});

    const ended = joined("Army: Pack\r\nWolf\r\n").finish("move wolf e1\nresign\n");
    await host.sees(roomId, ({ seats }) => seats.enemy1?.ready);
    await host.must("setOptions", { roomId, options: { pointsLimit: 200 } });
    await host.must("addBot", { roomId, as: "hero", level: "easy" });
    expect((await ended).output)
      .to.include(": Pack, ")
      .and.match(/Wolf moves from E2 to E1\.\n[^]*Wolf has moved/)
      .and.include("The heroes win by resignation. You lost.");
  });
});
