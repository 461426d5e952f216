const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** In the reader's own language and time zone. */
export function dayOf(time: number): string {
  return DAY.format(time);
}

export function dayAndTime(time: number): string {
  return DAY_AND_TIME.format(time);
}
