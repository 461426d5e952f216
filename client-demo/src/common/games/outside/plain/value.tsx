import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { labelOf } from "#client/common/games/outside/words.js";

/** Players' names, by seat id. */
export type Names = ReadonlyMap<unknown, string>;
type Fields = Record<string, unknown>;

interface ValueProps {
  value: unknown;
  names: Names;
  /** What its parent calls it. */
  name?: string;
  depth?: number;
}

const MOST_ITEMS = 64;
const MOST_COLUMNS = 8;
const DEEPEST = 4;
const LONGEST_TEXT = 300;

const isSimple = (value: unknown): boolean => typeof value !== "object" || value === null;
const isRecord = (value: unknown): value is Fields => !isSimple(value) && !Array.isArray(value);

/** Any value as one short line. */
export function inWords(value: unknown, names: Names): string {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = names.get(value) ?? (isSimple(value) ? String(value) : JSON.stringify(value));
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

/** The rows of a list that looks like a game's grid: equal rows, or a square number of cells under a telling name. */
function gridOf(list: unknown[], name: string): (string | unknown[])[] | null {
  const side = Math.sqrt(list.length);
  if (/board|cells|grid|squares|tiles/i.test(name) && side >= 3 && side % 1 === 0 && list.every(isSimple)) {
    return Array.from({ length: side }, (_, row) => list.slice(row * side, (row + 1) * side));
  }
  const { length } = (list[0] ?? "") as string;
  const isRow = (row: unknown): row is string | unknown[] =>
    typeof row === "string"
      ? row.length === length && length >= 3 && /^[^\p{L}\p{N}]|(.)\1\1/u.test(list.join(""))
      : Array.isArray(row) && row.length === length && row.every(isSimple);
  return list.length > 2 && length > 1 && list.every(isRow) ? list : null;
}

/** What is too wide scrolls by itself, and the keyboard can reach it. */
function Wide({ name = "Board", children }: { name?: string; children: JSX.Element }): JSX.Element {
  return (
    <div class="plain-wide" role="group" aria-label={labelOf(name)} tabIndex={0}>
      {children}
    </div>
  );
}

function Grid({ rows, names }: { rows: (string | unknown[])[]; names: Names }): JSX.Element {
  if (typeof rows[0] === "string") return <pre>{rows.map((row) => row.slice(0, LONGEST_TEXT)).join("\n")}</pre>;
  return (
    <table class="plain-grid">
      <tbody>
        {(rows as unknown[][]).map((row, y) => (
          <tr key={y}>
            {row.slice(0, MOST_ITEMS).map((cell, x) => (
              <td key={x}>{cell === null ? "" : inWords(cell, names)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The columns of several records that have the same few simple fields. */
function columnsOf(items: unknown[]): string[] | null {
  const columns = isRecord(items[0]) ? Object.keys(items[0]) : [];
  const fits = (item: unknown): boolean =>
    isRecord(item) && Object.keys(item).length === columns.length && columns.every((key) => isSimple(item[key]));
  return items.length > 1 && columns.length > 0 && columns.length <= MOST_COLUMNS && items.every(fits) ? columns : null;
}

function Table(props: { rows: [string, unknown][]; columns: string[]; isKeyed: boolean; names: Names }): JSX.Element {
  const { rows, columns, isKeyed, names } = props;
  return (
    <table>
      <thead>
        <tr>
          {isKeyed && <td />}
          {columns.map((column) => (
            <th key={column}>{column === "seatId" ? "Player" : labelOf(column)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([key, row]) => (
          <tr key={key}>
            {isKeyed && <th scope="row">{names.get(key) ?? labelOf(key)}</th>}
            {columns.map((column) => (
              <td key={column}>{inWords((row as Fields)[column], names)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function drawEntries(entries: [string, unknown][], { value, names, name, depth = 0 }: ValueProps): JSX.Element {
  const isList = Array.isArray(value);
  const rows = isList && gridOf(value, name ?? "board")?.slice(0, MOST_ITEMS);
  const columns = columnsOf(entries.map(([, item]) => item));
  if (rows) return Wide({ name, children: <Grid {...{ rows, names }} /> });
  if (columns) return Wide({ name, children: <Table {...{ columns, names }} rows={entries} isKeyed={!isList} /> });
  if (isList) {
    return (
      <ul class="plain-list">
        {entries.map(([key, item]) => (
          <li key={key}>
            <Value value={item} names={names} name="item" depth={depth + 1} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <dl class="plain-fields">
      {entries.map(([key, item]) => (
        <div key={key} class={isSimple(item) ? "is-simple" : undefined}>
          <dt>{names.get(key) ?? labelOf(key)}</dt>
          <dd>
            <Value value={item} names={names} name={key} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function draw(props: ValueProps): JSX.Element {
  const { value, names, depth = 0 } = props;
  if (isSimple(value) || depth >= DEEPEST) return <bdi>{inWords(value, names)}</bdi>;
  const entries = Object.entries(value as Fields);
  if (entries.length === 0) return <span class="muted">none</span>;
  const drawn = drawEntries(entries.slice(0, MOST_ITEMS), props);
  const shown = (Array.isArray(value) && gridOf(value, props.name ?? "board")) || entries;
  return (
    <>
      {drawn}
      {shown.length > MOST_ITEMS && <p class="muted small">and {shown.length - MOST_ITEMS} more</p>}
    </>
  );
}

/** Any JSON, for people to read. A diff shares what did not change, so only what did is drawn again. */
export function Value(props: ValueProps): JSX.Element {
  return useMemo(() => draw(props), [props.value, props.names]);
}
