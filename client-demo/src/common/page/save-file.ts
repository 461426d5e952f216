/** Has the browser save a value as a file. */
export function saveAsJson(fileName: string, value: unknown): void {
  saveFile(fileName, new Blob([JSON.stringify(value)], { type: "application/json" }));
}

export function saveFile(fileName: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
