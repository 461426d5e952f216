// npm run api [-- --update]: compares the built package's exports, commands and flags with the record in api/.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { program } from "../dist/cli/src/program.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const RECORD = "api";
const { update } = parseArgs({ options: { update: { type: "boolean" } } }).values;
const entries = Object.entries(JSON.parse(readFileSync("package.json", "utf8")).exports).flatMap(([path, { types }]) =>
  types ? [{ name: path.slice(2), types: resolve(types) }] : [],
);

function writeExports(folder) {
  const compilerOptions = { module: "nodenext", target: "es2023", strict: true, skipLibCheck: true, types: ["node"] };
  const silent = { default: { logLevel: "none" } };
  const configs = entries.map(({ name, types }) =>
    ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: resolve("package.json"),
      configObject: {
        projectFolder: resolve("."),
        mainEntryPointFilePath: types,
        compiler: { overrideTsconfig: { compilerOptions, files: entries.map((entry) => entry.types) } },
        newlineKind: "lf",
        apiReport: {
          enabled: true,
          reportFileName: name,
          reportFolder: folder,
          reportTempFolder: folder,
          // A type that an export is made of is public too, whether or not it has a name there.
          includeForgottenExports: true,
        },
        messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
      },
    }),
  );
  const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: entries.map(({ types }) => types) });
  for (const config of configs) {
    const messageCallback = (message) => (message.handled = message.logLevel !== "error");
    const { succeeded } = Extractor.invoke(config, { compilerState, localBuild: true, messageCallback });
    if (!succeeded) throw new Error(`The exports of ${config.mainEntryPointFilePath} could not be read.`);
    // The extractor's notes on comments would make a change of wording look like a change of the API.
    const path = join(folder, config.reportConfigs[0].fileName);
    const code = /```ts\n(.*)```/s.exec(readFileSync(path, "utf8"))[1];
    rmSync(path);
    writeFileSync(path.replace(/\.api\.md$/, ".txt"), code.replace(/^ *\/\/.*\n|^\n/gm, ""));
  }
}

function commandLines(command, parent = []) {
  const words = [...parent, command.name()];
  const operands = command.registeredArguments.map((operand) => {
    const name = operand.name() + (operand.variadic ? "..." : "");
    return operand.required ? `<${name}>` : `[${name}]`;
  });
  return [
    [...words, ...operands].join(" "),
    ...command.options.map(({ flags, mandatory }) => `  ${flags}${mandatory ? " (required)" : ""}`),
    ...command.commands.flatMap((child) => commandLines(child, words)),
  ];
}

const built = mkdtempSync(join(tmpdir(), "duskhall-api-"));
try {
  writeExports(built);
  writeFileSync(join(built, "commands.txt"), `${commandLines(program).join("\n")}\n`);
  if (update) {
    rmSync(RECORD, { recursive: true, force: true });
    cpSync(built, RECORD, { recursive: true });
  } else if (spawnSync("git", ["--no-pager", "diff", "--no-index", RECORD, built], { stdio: "inherit" }).status !== 0) {
    console.error(`The API differs from ${RECORD}/. If it has only grown, run: npm run api -- --update`);
    process.exitCode = 1;
  }
} finally {
  rmSync(built, { recursive: true });
}
