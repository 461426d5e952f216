/** Where the hall is on its site, such as `/play`, or empty at the root. The server writes it into the page. */
export const BASE_PATH = document.querySelector<HTMLMetaElement>('meta[name="base-path"]')?.content ?? "";

/** The hall's address, with no slash at its end. All our paths are written as if it were at the root. */
export const HALL_URL = location.origin + BASE_PATH;

/** Two halls on one site share the browser's storage, and must not read each other's. */
export function storageKey(name: string): string {
  return `duskhall${BASE_PATH}.${name}`;
}
