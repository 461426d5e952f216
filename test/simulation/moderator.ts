import { ADMIN_TOKEN } from "./fleet.js";
import type { History } from "./history.js";
import type { Town } from "./person.js";

/** The host, who mostly asks again until there is an answer. Now and then a player tries the same. */
export async function moderate(town: Town, history: History) {
  const { world, network } = town;
  async function ask(method: string, path: string, body?: object, tries = 0): Promise<any> {
    history.expect(tries < 200, "The host gets an answer in the end", path);
    if (method === "DELETE") history.set(`lifts ${path}`);
    const answer = await network.request(method, `/admin${path}`, ADMIN_TOKEN, body);
    world.tell(`the host: ${method} ${path} -> ${answer.status}`);
    if (answer.status > 0 && answer.status < 500) return answer.status === 200 && answer.body;
    if (/^\/players\/\w+(\/ban|\/mute)?$/.test(path) && world.chance(0.5)) return false;
    await world.sleep(1000);
    return ask(method, path, body, tries + 1);
  }
  const onPlayer = (method: string, action: string, body?: object) => (playerId: string) =>
    ask(method, `/players/${playerId}/${action}`, body);
  const forAWhile = (action: string, body: object) => async (playerId: string) => {
    await onPlayer("POST", action, body)(playerId);
    if (world.chance(0.4))
      world.at(
        world.now + world.between(1000, 50_000),
        null,
        () => town.mood === "busy" && onPlayer("DELETE", action)(playerId),
      );
  };
  const onRoom = (action: string, isFit: (state: any) => unknown) => async () => {
    const { roomId } = world.pick([...history.matches.values()].filter(({ state }) => isFit(state)).slice(-5)) ?? {};
    history.set(`${action}s ${roomId}`);
    if (roomId) await ask("POST", `/rooms/${roomId}/${action}`);
  };
  const deeds: ((playerId: string) => Promise<unknown>)[] = [
    forAWhile("ban", { reason: "Cheating" }),
    forAWhile("mute", { reason: "Insults" }),
    (playerId) => onPlayer("POST", "ban", { reason: "A rest", until: world.now + 20_000 })(playerId),
    (playerId) => (history.set(`may be erased ${playerId}`), ask("DELETE", `/players/${playerId}`)),
    onPlayer("POST", "reset-password"),
    async (playerId) => {
      const at = history.upTime;
      history.set(`cheat ${playerId}`);
      if (await onPlayer("POST", "take-back-ratings")(playerId)) history.facts.set(`refunded ${playerId}`, at);
    },
    onRoom("close", ({ phase }) => phase !== "finished"),
    onRoom("close", ({ phase, tournament }) => tournament && phase === "finished"),
    onRoom("close", ({ phase, tournament }) => tournament && phase === "finished"),
    onRoom("end", ({ paused }) => paused),
    onRoom("resume", ({ paused }) => paused),
    async () => {
      const [report] = (await ask("GET", "/reports")).reports;
      if (!report) return;
      history.set(`dealt with ${report.reason}`);
      await ask("DELETE", `/reports/${report.id}`);
    },
    async () => {
      if (!world.chance(0.15)) return;
      await ask("PUT", "/maintenance", { isPaused: true });
      await world.sleep(world.between(2000, 30_000));
      await ask("PUT", "/maintenance", {});
    },
    async (playerId) => {
      const { status } = await network.request(
        "POST",
        `/admin/players/${playerId}/mute`,
        world.pick(town.people).tokens[0],
        { reason: "Spite" },
        "10.8.8.8",
      );
      history.expect(status !== 200, "Only a moderator moderates", playerId);
    },
  ];
  let suspect = "nobody";
  while (town.mood === "busy") {
    if (world.chance(0.6)) suspect = world.pick(town.people).playerId || suspect;
    await world.pick(deeds)(suspect);
    await world.sleep(world.between(500, 7000));
  }
}
