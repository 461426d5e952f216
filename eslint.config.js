import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const WORKSPACES = ["shared", "sdk", "server", "client-demo", "cli"];

/** A workspace reaches the ones below it through `#name/...`, and no other by any route. */
function layer(name, below, morePatterns = []) {
  const others = WORKSPACES.filter((other) => other !== name);
  const above = others.filter((other) => !below.includes(other));
  const patterns = [
    {
      regex: `^@duskhall/|^#(${[name, ...above].join("|")})/|/(${others.join("|")})/src/`,
      message: `${name} may import ${below.map((other) => `#${other}/`).join(", ") || "no other workspace"}.`,
    },
    ...morePatterns,
  ];
  return { files: [`${name}/src/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

/** Inside the server, a folder never imports the ones that stand on it. */
function serverFolder(folder, above) {
  const pattern = { regex: `\\.\\./(${above.join("|")})/`, message: `${folder}/ is below ${above.join(", ")}.` };
  return { ...layer("server", ["shared"], [pattern]), files: [`server/src/${folder}/**`] };
}

export default defineConfig(
  { ignores: ["**/dist/", "coverage/", "data/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: WORKSPACES.map((name) => `${name}/src/**/*.{ts,tsx}`),
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  layer("shared", [], [{ regex: "^node:", message: "The rules do no I/O." }]),
  layer("sdk", ["shared"], [{ regex: "^node:", message: "The SDK also runs in browsers." }]),
  layer("server", ["shared"]),
  layer("client-demo", ["shared", "sdk"]),
  layer("cli", ["shared", "sdk", "server"]),
  serverFolder("store", ["rooms", "players", "sockets", "http"]),
  serverFolder("rooms", ["sockets", "http"]),
  serverFolder("players", ["sockets", "http"]),
  {
    files: ["shared/src/**"],
    rules: {
      "no-console": "error",
      "no-restricted-globals": ["error", "Date", "performance", "process", "setTimeout", "setInterval"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
  {
    files: ["test/**", "bench/**"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "@typescript-eslint/no-unused-expressions": "off" },
  },
);
