import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

const PROGRAMS = {
  redis: { names: ["redis-server"], install: "apt-get install redis-server" },
  chromium: { names: ["chromium", "chromium-browser", "google-chrome"], install: "apt-get install chromium" },
  firefox: { names: ["firefox-esr", "firefox"], install: "apt-get install firefox-esr" },
  openssl: { names: ["openssl"], install: "apt-get install openssl" },
  python: { names: ["python3"], install: "apt-get install python3" },
};

export function findProgram(program: keyof typeof PROGRAMS): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return PROGRAMS[program].names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Call first in a `describe`. Without the program its tests are skipped, or fail under REQUIRE_SERVICES=1. */
export function needs(program: keyof typeof PROGRAMS) {
  const { names, install } = PROGRAMS[program];
  needsThat(() => findProgram(program), `${names[0]} is not on PATH. Install it with: ${install}`);
}

/** The same for whatever `find` looks for. */
export function needsThat(find: () => unknown, advice: string) {
  before(function () {
    if (find()) return;
    if (process.env.REQUIRE_SERVICES === "1") throw new Error(advice);
    console.log(`      Skipped: ${advice}`);
    this.skip();
  });
}
