import { z } from "zod";
import { refuse } from "#shared/engine/core/outcome.js";
import { paging, orRefuse } from "#server/core/routes.js";
import { DAY_MS } from "#server/platform/clock.js";
import { defineFeature } from "#server/core/feature.js";
import { DAYS_KEPT, dayOf } from "./days.js";
import { Dailies } from "./dailies.js";
import { dailyPage } from "./page.js";

const dailyQuery = paging
  .pick({ limit: true })
  .extend({ day: z.iso.date("must be a date such as 2031-10-31").optional() });
const NOT_KEPT = refuse("NOT_FOUND", `Tables are kept for today and the ${DAYS_KEPT - 1} days before it.`);

/** One match a day that is the same for everyone, in each game that declares one. */
export const daily = defineFeature("daily", (core) => {
  const dailies = new Dailies(core);
  return {
    events: { startDaily: ({ game }, { session }) => dailies.start(game, session.player) },
    routes: {
      async "GET /daily/:id"(request) {
        const { game } = orRefuse(dailies.game(request.id));
        const { day: date, limit } = request.query(dailyQuery);
        const today = dayOf(core.now());
        const day = date === undefined ? today : dayOf(Date.parse(date));
        if (day > today || day <= today - DAYS_KEPT) return NOT_KEPT;
        return dailyPage({ ...core, dailies }, game, { day, limit, playerId: await request.player() });
      },
    },
    on: {
      async matchEnded(roomId) {
        const room = await core.rooms.get(roomId).finished();
        if (!room?.record.state.daily) return null;
        if (dailies.game(room.record.state.game).ok) return dailies.record(roomId, room);
        // It waits for a process that has the game, ever more patiently.
        const age = core.now() - room.at;
        return age < DAYS_KEPT * DAY_MS ? core.now() + 1000 + age / 4 : null;
      },
      erased: (playerId) => dailies.erase(playerId),
    },
  };
});
