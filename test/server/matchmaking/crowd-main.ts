// node --import tsx test/server/matchmaking/crowd-main.ts [players]
import { cleanUp } from "../../support/clean-up.js";
import { queueCrowd } from "./crowd.js";

try {
  const { players, rooms } = await queueCrowd(Number(process.argv[2] ?? 10_000));
  console.log(`${players} players queued at once over 3 processes. Each got exactly one match, in ${rooms} rooms.`);
} finally {
  await cleanUp();
}
process.exit();
