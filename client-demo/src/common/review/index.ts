import { lazily } from "#client/common/page/lazily.js";

export const Graph = lazily(async () => (await import("./review.js")).Graph);
export const Swings = lazily(async () => (await import("./review.js")).Swings);
