// A game from `defineGame`, whose state has the size asked for. All of it is on the board, and a move changes one province.
import { defineGame, z } from "duskhall/game";

export default defineGame({
  id: "provinces",
  seats: { ruler: 2 },
  options: z.object({ kilobytes: z.int().min(1).max(100).default(1) }),
  setup({ options }) {
    const provinces = [];
    for (let bytes = 0; bytes < options.kilobytes * 1000; bytes += JSON.stringify(provinces.at(-1)).length + 1)
      provinces.push({ name: `Province ${provinces.length + 1}`, owner: "nobody", troops: 10 });
    return { moves: 0, provinces };
  },
  turn: ({ moves }) => ({ number: moves + 1, seatIds: [`ruler${(moves % 2) + 1}`] }),
  actions: {
    occupy: {
      payload: z.object({ place: z.int().min(0) }),
      run(state, { place }, ctx) {
        const province = state.provinces[place % state.provinces.length];
        province.owner = ctx.seatId;
        province.troops++;
        state.moves++;
        ctx.emit({ type: "occupied", message: `${ctx.seatId} occupies ${province.name}.` });
      },
    },
  },
  board: ({ provinces }) => ({ provinces }),
});
