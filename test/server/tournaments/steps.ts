import { fileURLToPath } from "node:url";
import { type TestPlayer, player } from "../../support/player.js";
import { eventually, getJson } from "../../support/server.js";

export const SHOWDOWN = fileURLToPath(new URL("showdown.js", import.meta.url));

/** A tournament of Showdown that these have entered. Its maker does not play. */
export async function gather(url: string, names: string[], terms: object = {}) {
  const maker = await player(url, { name: "Maker" });
  const { tournamentId } = await maker.must("createTournament", { game: "showdown", format: "swiss", ...terms });
  const entrants = await Promise.all(names.map((name) => player(url, { name })));
  for (const entrant of entrants) await entrant.must("joinTournament", { tournamentId });
  const read = async (from = url) => (await getJson(`${from}/api/tournaments/${tournamentId}`)).body;
  const until = (fits: (tournament: any) => unknown, from = url) =>
    eventually(async () => {
      const tournament = await read(from);
      return fits(tournament) && tournament;
    });
  const start = () => maker.must("startTournament", { tournamentId });
  return { maker, tournamentId: tournamentId as string, entrants, read, until, start };
}

/** Goes to the room of a player's nth call, counted from 0. */
export async function arrive(one: TestPlayer, nth = 0): Promise<string> {
  const { roomId } = await one.until(() => one.all("matched")[nth]);
  await one.must("joinRoom", { roomId, as: "spectator" });
  return roomId;
}

export async function show(one: TestPlayer, roomId: string, card: number) {
  await one.must("ready", { roomId });
  await one.sees(roomId, ({ phase }) => phase !== "lobby");
  await one.send("show", { roomId, card });
}

/** Shows this card in every match from now on. */
export function alwaysShow(one: TestPlayer, card: number) {
  one.socket.on("matched", async ({ roomId }) => {
    await one.must("joinRoom", { roomId, as: "spectator" });
    await show(one, roomId, card).catch(() => null);
  });
}

export const isOver = ({ phase }: any) => phase === "finished";
export const table = ({ standings }: any) => standings.map(({ name, points }: any) => `${name} ${points}`);
export const roomsAt = (url: string) => async (roomId: string) =>
  (await getJson(`${url}/api/rooms/${roomId}`)).body.state;
