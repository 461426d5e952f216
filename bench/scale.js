/** `BENCH_SCALE=0.05` shrinks every count and time, to check quickly that the benchmark still runs. */
export const SCALE = Number(process.env.BENCH_SCALE ?? 1);
if (!(SCALE > 0 && SCALE <= 1)) throw new Error("BENCH_SCALE takes a number above 0, and at most 1.");

export const scaled = (amount) => Math.ceil(amount * SCALE);
