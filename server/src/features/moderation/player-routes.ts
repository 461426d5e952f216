import { z } from "zod";
import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import type { Sanction, Sanctions, PlayerFile } from "#shared/engine/protocol/admin.js";
import { reason, playerName } from "#shared/engine/protocol/requests.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { DAY_MS } from "#server/platform/clock.js";
import type { Core } from "#server/core/core.js";
import type { Parts } from "#server/core/feature.js";
import { PLAYER_NOT_FOUND, inForce } from "#server/core/players/players.js";
import { onPlayer, reasonOf } from "#server/core/routes.js";
import type { Hall } from "./hall.js";

const LATEST_TIME = Date.UTC(9999, 0);
/** Addresses pass to other people. */
const LONGEST_ADDRESS_BAN_MS = 30 * DAY_MS;
const NEEDS_ACCOUNT = refuse("NOT_REGISTERED", "A moderator needs an account. Ask them to register first.");
const NO_ADDRESS = refuse(
  "INVALID",
  "keepAddressOut: this player's address is not known. None is noted while RATE_LIMITS is off.",
);

const SANCTIONED = { ban: "A moderator banned you.", mute: "A moderator muted you." };

function described({ reason, until }: Sanction): string {
  return `${until === null ? "For good" : `Until ${new Date(until).toISOString()}`}: ${reason}`;
}

/** What the host and the moderators can do about one player. Bans and mutes are in the player's own record. */
export function playerRoutes(
  { players, admission, budgets, seats, hooks, ports, settings, now }: Core,
  hall: Hall,
): Parts["routes"] {
  const time = z.union(
    [z.int(), z.iso.datetime({ offset: true }).transform(Date.parse)],
    "must be epoch milliseconds or an ISO time",
  );
  const until = time.refine((at) => at > now() && at < LATEST_TIME, "must be in the future");
  const sanction = z.strictObject({ reason, until: until.nullable().default(null) });
  const banning = sanction.extend({ keepAddressOut: z.boolean().default(false) });

  async function set(playerId: string, change: Sanctions, detail?: string): Promise<Outcome<{ detail?: string }>> {
    const kind = "ban" in change ? "ban" : "mute";
    const [given, old] = [change[kind], inForce((await players.get(playerId))?.sanctions?.[kind], now())];
    // A guest's record might otherwise expire before the sanction does.
    const player = await players.change(playerId, (known) => ({
      ...known,
      isRegular: true,
      sanctions: { ...known.sanctions, ...change },
    }));
    const text = given ? SANCTIONED[kind] : `A moderator ended your ${kind}.`;
    if (given || old)
      await ports.leaveNote([playerId], kind, { text, reason: given?.reason, until: given?.until ?? undefined });
    return player ? { ok: true, detail } : PLAYER_NOT_FOUND;
  }

  return {
    /** Someone who is locked out knows their username, and not their id. */
    async "GET /admin/players/:id"({ id }) {
      const playerId = (await players.get(id)) ? id : ((await ports.nameOwner(id)) ?? id);
      const player = await players.get(playerId);
      if (!player && !(await players.erased.has(playerId))) return PLAYER_NOT_FOUND;
      return {
        playerId,
        name: player?.name ?? ERASED_NAME,
        username: player?.account?.username ?? null,
        isModerator: await hall.isModerator(playerId),
        roomIds: (await seats.roomsOf(playerId)).map(([roomId]) => roomId),
        ban: inForce(player?.sanctions?.ban, now()),
        mute: inForce(player?.sanctions?.mute, now()),
      } satisfies PlayerFile;
    },
    "POST /admin/players/:id/ban": onPlayer(ports, "ban", "moderator", async (playerId, request) => {
      const { keepAddressOut, ...ban } = request.body(banning);
      const addressKey = keepAddressOut ? (await budgets.addresses.get(playerId))?.address : undefined;
      if (keepAddressOut && addressKey === undefined) return NO_ADDRESS;
      const until = Math.min(ban.until ?? Infinity, now() + LONGEST_ADDRESS_BAN_MS);
      await hall.closeAddress(playerId, addressKey === undefined ? null : { addressKey, until });
      const detail = described(ban) + (keepAddressOut ? " (and new guests from their address)" : "");
      return hooks.after("banChanged", playerId, () => set(playerId, { ban }, detail));
    }),
    "DELETE /admin/players/:id/ban": onPlayer(ports, "unban", "moderator", async (playerId) => {
      await hall.closeAddress(playerId, null);
      return hooks.after("banChanged", playerId, () => set(playerId, { ban: undefined }));
    }),
    "POST /admin/players/:id/mute": onPlayer(ports, "mute", "moderator", async (playerId, request) => {
      const mute = request.body(sanction);
      return set(playerId, { mute }, described(mute));
    }),
    "DELETE /admin/players/:id/mute": onPlayer(ports, "unmute", "moderator", (playerId) =>
      set(playerId, { mute: undefined }),
    ),
    "POST /admin/players/:id/rename": onPlayer(
      ports,
      "rename",
      "moderator",
      async (playerId, request): Promise<Outcome> => {
        const [{ name }, reason] = [request.body(z.object({ name: playerName })), reasonOf(request)];
        const renamed = await admission.rename(playerId, name, null);
        if (renamed.ok)
          await ports.leaveNote([playerId], "name", { text: `A moderator changed your name to ${name}.`, reason });
        return renamed;
      },
    ),
    "PUT /admin/moderators/:id": onPlayer(ports, "name moderator", "host", async (playerId) => {
      const player = await players.get(playerId);
      if (!player) return PLAYER_NOT_FOUND;
      return player.account || settings.authenticate ? hall.setModerator(playerId, true) : NEEDS_ACCOUNT;
    }),
    "DELETE /admin/moderators/:id": onPlayer(ports, "dismiss moderator", "host", (playerId) =>
      hall.setModerator(playerId, false),
    ),
  };
}
