import { capitalised } from "#shared/engine/core/text.js";

/** What players call a field, where that is not its name in the protocol. */
const FIELDS = new Map([
  ["text", "message"],
  ["as", "side"],
  ["turnSeconds", "time for a turn"],
  ["bankSeconds", "time for each player"],
  ["until", "end"],
]);

/** The schema library's own messages. */
const STOCK: [pattern: RegExp, words: string][] = [
  [/^Too big: expected \w+ to be <=(.+)/, "must be at most $1"],
  [/^Too small: expected \w+ to be >=(.+)/, "must be at least $1"],
  [/^Too big: expected \w+ to be <(.+)/, "must be less than $1"],
  [/^Too small: expected \w+ to be >(.+)/, "must be more than $1"],
  [/^Too small: expected \w+ to have >=1 .+/, "must not be empty"],
  [/^Too big: expected \w+ to have <=(.+)/, "must have at most $1"],
  [/^Too small: expected \w+ to have >=(.+)/, "must have at least $1"],
  [/^expected \w+, received undefined/, "is missing"],
  [/^expected int, received .+/, "must be a whole number"],
  [/^expected number, received .+/, "must be a number"],
  [/^Invalid option: expected one of (.+)/, "must be one of $1"],
];

function inLocalTime(time: string): string {
  // eslint-disable-next-line no-restricted-globals -- It reads a given time, and not the clock.
  const date = new Date(time.replace(" ", "T").replace(" UTC", "Z"));
  return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A refusal as a sentence for a player. For programs, `INVALID` begins with a field's path, as in "name: must not be
 * empty", and a few messages end by naming an event or a field to send. A sanction's end is in UTC.
 */
export function inPlayersWords({ code, message }: { code: string; message: string }): string {
  if (code === "BANNED" || code === "MUTED") return message.replace(/\d{4}-\d\d-\d\d \d\d:\d\d UTC/, inLocalTime);
  const [, path, cause] = (code === "INVALID" && /^([a-z][\w.]*): (.+)/s.exec(message)) || [];
  if (path === undefined || cause === undefined) {
    return message.replace(/[^.]*\bcommandId\b[^.]*\./, " Try again in a moment.").replace(/ Send leaveRoom.*/, "");
  }
  const plain = STOCK.reduce((text, [pattern, words]) => text.replace(pattern, words), cause).replaceAll('"|"', '", "');
  const name = path.split(".").findLast((part) => !/^\d+$/.test(part)) as string;
  const field = FIELDS.get(name) ?? name.replace(/Id$/, "").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const sentence = /^(must|is|has) /.test(plain) ? `The ${field} ${plain}` : capitalised(plain);
  return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
}
