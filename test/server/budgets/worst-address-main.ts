// node --import tsx test/server/budgets/worst-address-main.ts [seconds]
import { cleanUp } from "../../support/clean-up.js";
import { runWorstAddress } from "./worst-address.js";

try {
  const { moves, peakBytes, timesNotReady, endings, answers } = await runWorstAddress(Number(process.argv[2] ?? 600));
  console.log("What the greedy address was answered:", Object.fromEntries(Object.entries(answers).sort()));
  console.log(
    `Redis held ${(peakBytes / 2 ** 20).toFixed(1)} MB of 25 at most. /readyz failed ${timesNotReady} times.`,
  );
  console.log(`The bystanders made ${moves} moves meanwhile, none refused. Their matches ended:`, endings);
} finally {
  await cleanUp();
}
process.exit();
