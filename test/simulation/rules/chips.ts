// The card table's chips, and the saved data in which they last.
import jsonPatch from "fast-json-patch";
import { type History, peopleIn, sum } from "../history.js";
import type { Town } from "../person.js";

const FIRST_CHIPS = 200;
const gainIn = (data?: { chips: number }) => (data?.chips ?? FIRST_CHIPS) - FIRST_CHIPS;

export function tableRules(history: History) {
  const { expect } = history;
  /** The secret of each table that is in the store. */
  const tables = new Map<string, any>();
  const accounts = new Map<string, any>();
  /** By player and revision. */
  const lastLoans = new Map<string, any>();
  /** A seat that is being taken as its player is erased opens a second account, which goes in its turn. */
  const erasedAccounts: [string, any][] = [];
  /** By table. A bot's chips are kept nowhere, so they are counted for ever. */
  const botGains = new Map<string, number>();

  function gainOf([playerId, { data, revision, holder }]: [string, any]) {
    const isErased = history.facts.has(`erased ${playerId}`);
    const loan = isErased ? lastLoans.get(`${playerId} ${revision}`) : tables.get(holder?.roomId)?.saved?.[playerId];
    return gainIn((loan?.revision === revision && loan.data) || data);
  }

  function addUp(...about: string[]) {
    const states = [...tables.keys()].map((roomId) => history.matches.get(roomId)!.state);
    const onTables = states.flatMap(({ turn, board }) =>
      turn ? [board.pot, ...board.players.map(({ stack }: any) => stack)] : [],
    );
    const excess = sum(onTables) + sum([...accounts, ...erasedAccounts].map(gainOf)) + sum([...botGains.values()]);
    expect(excess === 0, "The chips at all tables and in all accounts add up", ...about, { excess });
    const seated = states.flatMap((state) => (state.turn ? peopleIn(state) : []));
    expect(new Set(seated).size === seated.length, "A player sits at one table at a time", ...about);
  }

  return {
    appended({ roomId, entry }: any) {
      if (history.matches.get(roomId)!.state.game !== "brag") return;
      const secret = jsonPatch.applyPatch(tables.get(roomId) ?? {}, JSON.parse(entry.split("\n")[2])).newDocument;
      tables.set(roomId, secret);
      const loans = Object.entries<any>(secret.saved ?? {});
      // Copies, as the next patch changes the secret in place.
      for (const [playerId, loan] of loans) lastLoans.set(`${playerId} ${loan.revision}`, structuredClone(loan));
      botGains.set(roomId, sum(loans.map(([, { revision, data }]) => (revision === null ? gainIn(data) : 0))));
      addUp(roomId);
    },

    removed(roomId: string) {
      if (tables.delete(roomId)) addUp(roomId);
    },

    written(key: string, before: string | null, after: string | null) {
      const playerId = /^saved:(.*)/.exec(key)?.[1];
      if (!playerId || after === null) return;
      if (before === null && history.facts.has(`erased ${playerId}`) && accounts.has(playerId))
        erasedAccounts.push([playerId, accounts.get(playerId)]);
      accounts.set(playerId, JSON.parse(after).value.brag);
      addUp(playerId);
    },

    /** Once all has settled, whoever sits nowhere has their chips in their own record, and is served them. */
    async check({ network }: Town) {
      const checks = [...accounts].map(async (account) => {
        const [playerId] = account;
        const states = [...tables.keys()].map((roomId) => history.matches.get(roomId)!);
        const isBusy = states.some(({ state }) => !state.result && peopleIn(state).includes(playerId));
        if (isBusy || history.facts.has(`erased ${playerId}`)) return;
        const chips = FIRST_CHIPS + gainOf(account);
        const { body } = await network.request("GET", "/me/saved/brag", history.lines.get(playerId)?.at(-1)?.token);
        expect((body.saved?.chips ?? chips) === chips, "A player is served their own chips", playerId);
        await history.world.sleep(3000);
        expect(
          gainIn(accounts.get(playerId).data) === chips - FIRST_CHIPS,
          "Saved data comes back from its room",
          playerId,
        );
      });
      await Promise.all(checks);
    },
  };
}
