import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { WORKSPACES, noCircles } from "./scripts/no-circles.js";

const SOURCE = Object.values(WORKSPACES).map((folder) => `${folder}/src/**/*.{ts,tsx}`);

const ONE_SPELLING = {
  regex: "^@duskhall/|^\\.\\./",
  message: "Write ./ for this folder and those in it, and #workspace/ for all else.",
};
const NO_GAME = { regex: "^#shared/games/|^#client/games/", message: "This code knows no game by name." };
const NO_NODE = { regex: "^node:", message: "This code also runs in browsers." };

/** Files of a workspace, which reach only that workspace and those `below` it. */
function layer(name, files, below, ...morePatterns) {
  const above = Object.keys(WORKSPACES).filter((other) => other !== name && !below.includes(other));
  const upwards = { regex: `^#(${above.join("|")})/`, message: `${name} may not import ${above.join(" or ")}.` };
  return {
    files: [`${WORKSPACES[name]}/src/${files}`],
    rules: { "no-restricted-imports": ["error", { patterns: [ONE_SPELLING, upwards, ...morePatterns] }] },
  };
}

function only(folders, message) {
  return { regex: `^#(?!${folders.join("|")})`, message };
}

function fromPlatform(...names) {
  return names.map((name) => ({
    name,
    message: "Time comes from platform/clock.ts, and chance from platform/ids.ts.",
  }));
}

/** Files of the server that stand on these floors alone. */
function floor(files, floors, patterns = [NO_GAME]) {
  const upwards = {
    regex: `^#server/(?!(${floors.join("|")})/)`,
    message: `This may import only ${floors.join(", ")}.`,
  };
  const ownTime = files.startsWith("platform/") ? [] : [{ regex: "^uuid$|^node:timers", message: "Use platform/." }];
  return layer("server", files, ["shared"], upwards, ...ownTime, ...patterns);
}

function gameFolder(id, ...others) {
  const folders = ["shared/engine/", ...[id, ...others].map((game) => `shared/games/${game}/`)];
  return layer("shared", `games/${id}/**`, [], NO_NODE, only(folders, "A game stands on the engine alone."));
}

const BELOW_PAGES = { regex: "^#client/(app|pages)/", message: "Pages stand on this folder." };

const UNDER_BASE_PATH = "The hall may be under a path. Use <a href>, navigate, address, fetchPath or HALL_URL.";
const ROOT_PATH = ":matches(Literal[value=/^\\u002F/], TemplateLiteral[quasis.0.value.raw=/^\\u002F/])";
const FROM_THE_ROOT = [
  "CallExpression[callee.name=fetch]:not([arguments.0.expressions.0.name=HALL_URL])",
  "MemberExpression[object.name=location][property.name=/^(origin|pathname|href)$/]",
  `CallExpression[callee.object.name=/^(location|history|window)$/] > ${ROOT_PATH}`,
  `NewExpression[callee.name=/^(URL|Worker|Audio)$/] > ${ROOT_PATH}`,
  `JSXAttribute[name.name=/^(src|action)$/] ${ROOT_PATH}`,
];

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
    files: SOURCE,
    plugins: { duskhall: { rules: { "no-circles": noCircles } } },
    rules: {
      "duskhall/no-circles": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  layer("shared", "**", [], NO_NODE),
  layer("shared", "engine/**", [], NO_NODE, NO_GAME),
  gameFolder("duel"),
  gameFolder("mansion"),
  gameFolder("skirmish", "duel"),
  layer("sdk", "**", ["shared"], NO_NODE, NO_GAME),
  layer("sdk", "built-in-games.ts", ["shared"], NO_NODE),
  layer("server", "**", ["shared"], NO_GAME),
  floor("platform/**", ["platform"]),
  floor("core/**", ["platform", "core"]),
  floor("core/games/{load,import-module}.ts", ["platform", "core"], []),
  // A feature's own files are one folder, so any `#server/features/` in it is another's.
  floor("features/*/**", ["platform", "core"]),
  floor("features/tournaments/pairing/**", ["platform", "core", "features/tournaments"]),
  floor("transport/**", ["platform", "core", "transport"]),
  {
    files: ["server/src/{core,features,transport}/**"],
    rules: {
      "no-restricted-globals": ["error", ...fromPlatform("performance", "setTimeout", "setInterval", "crypto")],
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random" },
        { object: "Date", property: "now" },
      ],
    },
  },
  layer("client", "**", ["shared", "sdk"], NO_GAME),
  layer("client", "common/**", ["shared", "sdk"], NO_GAME, BELOW_PAGES),
  layer("client", "games/**", ["shared", "sdk"], BELOW_PAGES),
  layer("client", "design/**", ["shared"], NO_GAME, only(["shared/", "client/design/"], "design/ is the lowest.")),
  {
    files: ["client-demo/src/**"],
    ignores: ["**/design/base-path.ts", "**/page/router.ts", "**/session/fetched.ts"],
    rules: {
      "no-restricted-syntax": ["error", ...FROM_THE_ROOT.map((selector) => ({ selector, message: UNDER_BASE_PATH }))],
    },
  },
  layer("cli", "**", ["shared", "sdk", "server"], NO_GAME),
  layer("cli", "{army,play/views}/**", ["shared", "sdk", "server"]),
  {
    files: ["shared/src/**"],
    rules: {
      "no-console": "error",
      "no-restricted-globals": ["error", "Date", "performance", "process", "setTimeout", "setInterval"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
  {
    files: ["examples/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!duskhall/|\\./|node:)", message: "An example uses only the public API." }] },
      ],
    },
  },
  {
    files: ["examples/parlour/**"],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex: "^#|^\\.\\./" }] }] },
  },
  { files: ["examples/*/{screen,src}/**/*.{js,jsx}"], languageOptions: { globals: globals.browser } },
  {
    files: ["test/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ ...ONE_SPELLING, regex: "^@duskhall/|/src/" }] }],
    },
  },
  {
    files: ["test/**", "bench/**"],
    rules: { "@typescript-eslint/no-explicit-any": "off", "@typescript-eslint/no-unused-expressions": "off" },
  },
);
