import { cp, mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { UsageError } from "#cli/common/usage-error.js";
import { type Installation, dependencyOn, findInstallation } from "./installation.js";

const TOOLS = ["@types/node", "tsx", "typescript"];

const TSCONFIG = {
  compilerOptions: {
    target: "ES2023",
    module: "NodeNext",
    types: ["node"],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
  },
};

const README = `The rules are in \`game.ts\`, and their tests in \`game.test.ts\`.

| Command | Does |
| --- | --- |
| \`npm run dev\` | Opens the workbench at http://localhost:3000, with every seat on one page |
| \`npm run serve\` | Serves the game, to play with friends. An edit restarts the server, and matches carry on |
| \`npm test\` | Checks the types and runs the tests |
| \`npm run arena\` | Has bots play 100 matches |
| \`npm start\` | Serves the game for real |

Settings, such as \`PORT=4000\`, go in a file named \`.env\`, which git ignores.

The reference is in \`node_modules/duskhall/docs/your-own-game.md\`.
`;

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** `duskhall new`. It installs nothing, and overwrites nothing. */
export async function createProject(path: string): Promise<void> {
  const folder = resolve(path);
  await makeEmptyFolder(path);
  const installation = findInstallation();
  const files = {
    "package.json": json(manifestOf(folder, installation)),
    "tsconfig.json": json(TSCONFIG),
    "README.md": `# ${basename(folder)}\n\n${README}`,
    ".gitignore": "node_modules/\ndata/\n.env\n*.backup\n",
  };
  await cp(join(installation.folder, "examples/starter"), folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  const steps = [`cd ${/^[\w./-]+$/.test(path) ? path : JSON.stringify(path)}`, "npm install", "npm run dev"];
  console.log(`Made a game in ${folder}. To play it:\n\n  ${steps.join("\n  ")}`);
}

async function makeEmptyFolder(path: string): Promise<void> {
  const entries = await mkdir(path, { recursive: true })
    .then(() => readdir(path))
    .catch((error: Error) => Promise.reject(new UsageError(`${path} cannot be used as a folder (${error.message}).`)));
  if (entries.some((name) => name !== ".git")) throw new UsageError(`${path} is not empty. Name a new folder.`);
}

function manifestOf(folder: string, installation: Installation): object {
  const name = basename(folder)
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-");
  return {
    // A package cannot depend on one of its own name.
    name: name === undefined || name === "duskhall" ? "my-game" : name,
    private: true,
    type: "module",
    engines: installation.manifest.engines,
    scripts: {
      dev: "duskhall dev ./game.ts",
      serve: "duskhall serve --game ./game.ts --watch",
      start: "duskhall serve --game ./game.ts",
      test: "tsc && tsx --test *.test.ts",
      arena: "duskhall arena ./game.ts",
    },
    dependencies: { duskhall: dependencyOn(installation, folder) },
    devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, installation.manifest.devDependencies?.[tool]])),
  };
}
