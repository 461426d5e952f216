import { expect } from "chai";
import { cleansUp } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { getJson, serve } from "../support/server.js";

async function lobby(pointsLimit: (catalogue: any) => number) {
  const url = `http://127.0.0.1:${(await serve()).port}`;
  const { body: catalogue } = await getJson(`${url}/api/catalogue`);
  const [hero, enemy, spectator] = [await player(url), await player(url), await player(url)];
  const options = { pointsLimit: pointsLimit(catalogue), turnSeconds: 0 };
  const { roomId } = await hero.must("createRoom", { game: "skirmish", options });
  await hero.must("joinRoom", { roomId, as: "hero" });
  await enemy.must("joinRoom", { roomId, as: "enemy" });
  await spectator.must("joinRoom", { roomId, as: "spectator" });
  return { url, roomId, hero, enemy, spectator };
}

const ARMY = { name: "Quiet Feathers", units: [{ id: "griffin", upgrades: ["warhammer"], points: 1 }] };
const priceOfArmy = ({ units, upgrades }: any): number =>
  units.find(({ id }: any) => id === "griffin").points + upgrades.find(({ id }: any) => id === "warhammer").points;

describe("armies in a room", () => {
  cleansUp();

  it("are taken exactly at the limit, at the catalogue's prices", async () => {
    const { roomId, hero } = await lobby(priceOfArmy);
    await hero.must("ready", { roomId, army: ARMY });
    expect(hero.state(roomId).seats.hero1.ready).to.equal(true);
  });

  it("are refused a point over it, or for the wrong side, and the seat stays unready", async () => {
    const { roomId, hero, enemy } = await lobby((catalogue) => priceOfArmy(catalogue) - 1);
    const { error } = await hero.send("ready", { roomId, army: ARMY });
    expect(error).to.include({ code: "OVER_POINTS" }).and.property("message").include("1 point over");
    expect((await enemy.send("ready", { roomId, army: ARMY })).error.message).to.include(
      "Griffin fights for the heroes",
    );
    expect(hero.state(roomId).seats.hero1.ready).to.equal(false);
  });

  it("stay out of all frames and HTTP replies until the match starts", async () => {
    const { url, roomId, hero, enemy, spectator } = await lobby(() => 300);
    const traces = /feathers|griffin|warhammer/i;
    async function seenByOthers() {
      for (const viewer of [enemy, spectator]) await viewer.must("joinRoom", { roomId, as: "spectator" });
      const paths = ["rooms", `rooms/${roomId}`, `rooms/${roomId}/replay`, `players/${hero.playerId}`];
      const replies = await Promise.all(paths.map((path) => getJson(`${url}/api/${path}`)));
      return JSON.stringify([enemy.frames, spectator.frames, replies]);
    }

    await hero.must("ready", { roomId, army: ARMY });
    await spectator.sees(roomId, ({ seats }) => seats.hero1.ready);
    expect(await seenByOthers()).not.to.match(traces);
    await enemy.must("ready", { roomId });
    expect(await seenByOthers()).to.match(traces);
    expect(spectator.state(roomId).board.units.h1).to.include({
      name: "Griffin",
      side: "hero",
      quality: 4,
      defense: 4,
    });
  });
});
