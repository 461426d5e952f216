/** Rows as lines of even columns. Those named in `wordColumns` are set to the left, and the others to the right. */
export function inColumns(rows: (string | number)[][], wordColumns = [0]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => String(row[column]).length));
  const padded = (cell: string | number, column: number): string =>
    wordColumns.includes(column) ? String(cell).padEnd(width(column)) : String(cell).padStart(width(column));
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
