import type { JSX } from "preact";

const LINE = 44;

/** JSON in which whatever is short enough stays on one line. */
function laidOut(value: unknown, indent: string): string {
  const flat = JSON.stringify(value, null, 1)?.replace(/\n */g, " ") ?? "null";
  if (flat.length + indent.length <= LINE || typeof value !== "object" || value === null) return flat;
  if (Array.isArray(value) && value.every((item) => typeof item === "number")) return flat;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, item]) => `${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}${laidOut(item, `${indent}  `)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

export function Json({ label, value }: { label: string; value: unknown }): JSX.Element {
  return (
    <pre role="region" aria-label={label} tabIndex={0}>
      {laidOut(value, "")}
    </pre>
  );
}
