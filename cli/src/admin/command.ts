import { type Command, InvalidArgumentError, Option } from "commander";
import { explained } from "#cli/common/usage-error.js";
import type { AdminRequest } from "./request.js";

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000 };

interface Flags {
  reason?: string;
  for?: number;
  keepAddressOut?: boolean;
  stopMatches?: boolean;
  cursor?: string;
  paused?: string;
}

function duration(text: string): number {
  const [, count, unit = ""] = /^([1-9]\d{0,4})([mhd])$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("Give a time such as 30m, 12h or 7d.");
  return Number(count) * (UNIT_MS[unit] as number);
}

function sanction({ reason, for: length, keepAddressOut }: Flags): object {
  return { reason, until: length && Date.now() + length, keepAddressOut };
}

/** Adds `admin`, whose commands each make one request to the admin API. */
export function addAdminCommand(program: Command): void {
  const admin = program
    .command("admin")
    .description("moderate a running server, with ADMIN_TOKEN set to the host's token or a moderator's")
    .option("--server <url>", "the server's address (default: HOST or this machine, on PORT or 3000)")
    .option("--json", "print the answer as JSON");
  const add = (
    usage: string,
    description: string,
    route: string,
    body?: (flags: Flags, words: string[]) => object,
  ): Command =>
    admin
      .command(usage)
      .description(description)
      .action(async function (this: Command) {
        const [method = "", path = ""] = route.replace(":id", () => encodeURIComponent(this.args[0] ?? "")).split(" ");
        const flags = this.optsWithGlobals<Flags & Pick<AdminRequest, "server" | "json">>();
        const { runAdminRequest } = await import("./request.js");
        await explained(this, runAdminRequest({ ...flags, method, path, body: body?.(flags, this.args) }));
      });
  const addList = (name: string, description: string): Command =>
    add(name, description, `GET /${name}`).option("--cursor <next>", "go on from an earlier page");
  const addTold = (usage: string, description: string, route: string): Command =>
    add(usage, description, route, ({ reason }, [, name]) => ({ reason, name })).option(
      "--reason <text>",
      "what the players are told",
    );
  const addSanction = (name: string, description: string): Command =>
    add(`${name} <playerId>`, description, `POST /players/:id/${name}`, sanction)
      .requiredOption("--reason <text>", "what the player is told")
      .option("--for <time>", "such as 30m, 12h or 7d (default: for good)", duration);

  add("status", "the store, the processes, the moderators and who is online", "GET /overview");
  addList("rooms", "the public rooms, or the paused ones").addOption(
    new Option("--paused [cause]", "list the paused rooms, private ones too")
      .choices(["any", "fault", "unserved", "limit"])
      .preset("any"),
  );
  add("tournaments", "the public tournaments that are unfinished", "GET /tournaments");
  addList("reports", "the open reports, with their evidence");
  addList("audit", "what the host and the moderators have done");
  add("room <roomId>", "a room's players and chat", "GET /rooms/:id");
  add(
    "export <roomId>",
    "print a match with its secrets and every command, as JSON",
    "GET /rooms/:id/export",
  ).setOptionValue("json", true);
  add("player <playerId>", "also by username: a player's id, rooms, ban and mute", "GET /players/:id");
  addSanction("mute", "keep a player from chatting");
  addSanction("ban", "keep a player out").option("--keep-address-out", "also take no new guests from their address");
  add("unmute <playerId>", "end a mute", "DELETE /players/:id/mute");
  add("unban <playerId>", "end a ban", "DELETE /players/:id/ban");
  addTold("rename <playerId> <name>", "change the name that is shown", "POST /players/:id/rename");
  addTold("take-back-ratings <playerId>", "give back what a cheat won", "POST /players/:id/take-back-ratings");
  add("reset-password <playerId>", "sign a player out, and print a recovery code", "POST /players/:id/reset-password");
  add("erase <playerId>", "erase a player for good", "DELETE /players/:id");
  add("resume-match <roomId>", "let a paused match go on", "POST /rooms/:id/resume");
  addTold("end-match <roomId>", "end a paused match with no winner", "POST /rooms/:id/end");
  addTold("close-room <roomId>", "close a room", "POST /rooms/:id/close");
  addTold("close-tournament <tournamentId>", "remove a tournament", "POST /tournaments/:id/close");
  add("close-report <reportId>", "take a report off the list", "DELETE /reports/:id");
  add("add-moderator <playerId>", "name a moderator", "PUT /moderators/:id");
  add("remove-moderator <playerId>", "dismiss a moderator", "DELETE /moderators/:id");
  add(
    "announce [notice]",
    "show everyone a notice, or with none take it down",
    "PUT /maintenance",
    (flags, [notice]) => ({
      notice,
      isPaused: flags.stopMatches,
    }),
  ).option("--stop-matches", "also stop new matches, until the next announce");
}
