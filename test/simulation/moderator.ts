import type { Ask } from "./asks.js";
import { ADMIN_TOKEN } from "./fleet.js";
import { type History, peopleIn } from "./history.js";
import type { Town } from "./person.js";

/** The host, who mostly asks again until there is an answer. Moderators try the same, and so do players who are none. */
export async function moderate(town: Town, history: History, answered: (ask: Ask, answer: any) => void) {
  const { world, network } = town;
  /** Whoever has been named a moderator, even if dismissed since. */
  const named: string[] = [];
  const note = () => ({ reason: town.mark("note") });

  async function ask(route: string, id?: string, body?: any, tries = 0): Promise<any> {
    history.expect(tries < 200, "The host gets an answer in the end", route);
    const [method = "", path = ""] = route.replace(":id", id!).split(" ");
    const wanted = world.chance(0.7) ? undefined : world.pick([...named, ...named, world.pick(town.people).playerId]);
    const token = wanted && history.tokenOf(wanted);
    const asked = history.asks.sent("admin", route, { ...body, id, askerId: token ? wanted : undefined }, world.now);
    const answer = await network.request(
      method,
      `/admin${path}`,
      token || ADMIN_TOKEN,
      body,
      token ? "10.8.8.8" : undefined,
    );
    world.tell(`the host${token ? `'s helper ${wanted}` : ""}: ${method} ${path} -> ${answer.status}`);
    if (answer.status > 0 && answer.status < 500) {
      answered(asked, answer.body);
      return answer.status === 200 ? answer.body : token && ask(route, id, body, tries + 1);
    }
    if (/^\/players\/\w+(\/ban|\/mute)?$/.test(path) && world.chance(0.5)) return false;
    await world.sleep(1000);
    return ask(route, id, body, tries + 1);
  }
  const later = (deed: () => unknown) =>
    world.at(world.now + world.between(1000, 50_000), null, () => town.mood === "busy" && deed());
  const sanction = (kind: string) => async (playerId: string) => {
    const body = {
      ...note(),
      until: world.chance(0.4) ? world.now + 20_000 : undefined,
      keepAddressOut: (kind === "ban" && world.chance(0.3)) || undefined,
    };
    history.whispers.set(body.reason, [playerId]);
    await ask(`POST /players/:id/${kind}`, playerId, body);
    if (world.chance(0.5)) later(() => ask(`DELETE /players/:id/${kind}`, playerId));
  };
  const onRoom = (route: string, isFit: (state: any) => unknown) => async () => {
    const { roomId } = world.pick([...history.matches.values()].filter(({ state }) => isFit(state)).slice(-5)) ?? {};
    history.set(`${route.split("/").at(-1)}s ${roomId}`);
    if (roomId) await ask(route, roomId, route.startsWith("POST") ? note() : undefined);
  };
  const deeds: ((playerId: string) => Promise<unknown>)[] = [
    ...["ban", "ban", "mute", "mute"].map(sanction),
    (playerId) => (history.set(`may be erased ${playerId}`), ask("DELETE /players/:id", playerId)),
    async (suspect) => {
      const { playerId = suspect } = world.pick(town.people.filter(({ login }) => login)) ?? {};
      const { recoveryCode } = (await ask("POST /players/:id/reset-password", playerId)) || {};
      const { login } = town.people.find((one) => one.playerId === playerId) ?? {};
      if (recoveryCode && login) login.recoveryCode = recoveryCode;
    },
    (playerId) => ask("POST /players/:id/rename", playerId, { name: town.mark("name"), ...note() }),
    (playerId) => ask("GET /players/:id", playerId),
    async (suspect) => {
      const { state } = world.pick([...history.matches.values()].filter((one) => one.state.rated && one.endedAt)) ?? {};
      const [at, playerId] = [history.upTime, world.pick(peopleIn(state)) ?? suspect];
      history.set(`cheat ${playerId}`);
      if (world.chance(0.2)) await deeds[4]!(playerId);
      if (await ask("POST /players/:id/take-back-ratings", playerId, note()))
        history.facts.set(`refunded ${playerId}`, at);
    },
    onRoom("POST /rooms/:id/close", ({ phase }) => phase !== "finished"),
    onRoom("POST /rooms/:id/close", ({ phase, tournament }) => tournament && phase === "finished"),
    onRoom("POST /rooms/:id/close", ({ game, turn }) => game === "brag" && turn),
    onRoom("POST /rooms/:id/end", ({ paused }) => paused),
    onRoom("POST /rooms/:id/resume", ({ paused }) => paused),
    onRoom("GET /rooms/:id", ({ game, turn }) => game === "secrets" && turn?.number > 0),
    onRoom("GET /rooms/:id/export", ({ phase }) => phase === "finished"),
    async () => {
      const report = world.pick<any>((await ask("GET /reports"))?.reports?.slice(0, 2) ?? []);
      if (!report) return;
      history.set(`dealt with ${report.reason}`);
      await ask("DELETE /reports/:id", report.id);
    },
    async () => {
      const { tournamentId } = world.pick(town.tournaments) ?? {};
      if (tournamentId && world.chance(0.3)) await ask("POST /tournaments/:id/close", tournamentId, note());
    },
    async () => {
      await ask("PUT /maintenance", undefined, { isPaused: world.chance(0.15), notice: town.mark("notice") });
      await world.sleep(world.between(2000, 15_000));
      await ask("PUT /maintenance", undefined, {});
    },
    ...Array(2).fill(async (suspect: string) => {
      const { playerId = suspect } = world.pick(town.people.filter(({ login }) => login || world.chance(0.05))) ?? {};
      if (playerId && (await ask("PUT /moderators/:id", playerId))) named.push(playerId);
      if (playerId && world.chance(0.3)) later(() => ask("DELETE /moderators/:id", playerId));
    }),
  ];
  async function work() {
    let suspect = "nobody";
    while (town.mood === "busy") {
      if (world.chance(0.6))
        suspect = (world.chance(0.2) && world.pick(named)) || world.pick(town.people).playerId || suspect;
      await world.pick(deeds)(suspect);
      await world.sleep(world.between(500, 6000));
    }
  }
  await Promise.all([work(), work()]);
}
