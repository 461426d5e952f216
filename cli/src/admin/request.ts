import { plainLine } from "#shared/engine/core/text.js";
import type { ErrorBody } from "#shared/engine/protocol/messages.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import { parseServerUrl } from "#cli/common/address.js";
import { serverUrls } from "#server/platform/addresses.js";

const LONGEST_WAIT_MS = 60_000;

export interface AdminRequest {
  server?: string;
  json?: boolean;
  cursor?: string;
  paused?: string;
  method: string;
  path: string;
  body?: object;
}

/** Sends one request, and prints the answer. The token is no flag, since other users can read a command line. */
export async function runAdminRequest(request: AdminRequest): Promise<void> {
  const { server, json, cursor, paused, method, path, body } = request;
  const token = process.env.ADMIN_TOKEN?.trim();
  if (!token) throw new UsageError("Set ADMIN_TOKEN to the server's own, or to a moderator's token.");
  // The admin page's own address will do.
  const hall = accepted(parseServerUrl(server ?? localHall())).server.replace(/(?<!\/)\/admin$/, "");
  const url = new URL(`${hall}/api/admin${path}`);
  if (cursor) url.searchParams.set("cursor", cursor);
  if (paused) url.searchParams.set("paused", paused);

  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  const answer = (await fetch(url, { method, headers, body: JSON.stringify(body), signal })
    .then((response) => response.json())
    .catch(() => {
      throw new UsageError(`No Duskhall server answered at ${hall}. Give its address with --server.`);
    })) as { ok?: true; error?: ErrorBody };
  if (answer.error) throw new UsageError(answer.error.message);
  // JSON leaves these control codes as they are, and a terminal would obey them.
  const escaped = (code: string): string => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`;
  if (json) console.log(JSON.stringify(answer, null, 2).replace(/[\u007f-\u009f]/g, escaped));
  else console.log(outline({ ...answer, ok: undefined }).join("\n") || "Done.");
}

/** Where `duskhall serve` is, when it has the same environment. */
function localHall(): string {
  const { HOST, PORT, PUBLIC_URL = "" } = process.env;
  return serverUrls(HOST?.trim() || undefined, Number(PORT || 3000)).url + (URL.parse(PUBLIC_URL)?.pathname ?? "");
}

/** A value as indented lines, without its empty fields. */
function outline(value: object): string[] {
  return Object.entries(value).flatMap(([key, field]: [string, unknown]): string[] => {
    if (field === null || field === undefined || field === "") return [];
    if (typeof field !== "object") {
      const isTime = ["at", "until", "since"].includes(key);
      return [`${key}: ${isTime ? new Date(field as number).toISOString() : plainLine(String(field))}`];
    }
    const lines = Array.isArray(field) ? field.flatMap(listItem) : outline(field);
    return lines.length === 0 ? [`${key}: none`] : [`${key}:`, ...lines.map((line) => `  ${line}`)];
  });
}

function listItem(item: object | string): string[] {
  return (typeof item === "object" ? outline(item) : [plainLine(item)]).map(
    (line, at) => (at === 0 ? "- " : "  ") + line,
  );
}
