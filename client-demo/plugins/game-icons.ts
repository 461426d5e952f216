import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

const PREFIX = "virtual:icon/";
const REGISTRY = fileURLToPath(new URL("../src/design/icon-paths.ts", import.meta.url));
const MENTION = /(?:\bicon(?:: |=|\()|<Icon\s+name=)"([a-z0-9-]+)"/g;
const ANY_WORD = /"([a-z0-9-]+)"/g;

/**
 * Bundles the icons that the source names, each with the modules that name it, so a game's pictures load with the game.
 * A mention is `icon: "name"`, `icon="name"`, `icon("name")` or `<Icon name="name"`. In a file whose name begins with
 * `catalogue`, where entries may be bare rows, it is also any string that is an icon's name.
 */
export function gameIcons(): Plugin {
  const { icons } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json") as {
    icons: Record<string, { body: string }>;
  };
  return {
    name: "duskhall:game-icons",
    enforce: "pre",
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : null),
    load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return null;
      const name = id.slice(PREFIX.length + 1);
      const path = / d="([^"]+)"/.exec(icons[name]?.body ?? "")?.[1];
      return `import { ICON_PATHS } from ${JSON.stringify(REGISTRY)}; ICON_PATHS.set("${name}", "${path}");`;
    },
    transform: {
      filter: { id: { include: /\.tsx?$/, exclude: /node_modules/ } },
      handler(code, id) {
        const withoutComments = code.replace(/\/\*[^]*?\*\//g, "");
        const names = new Set(Array.from(withoutComments.matchAll(MENTION), (match) => match[1] as string));
        for (const name of names) if (!Object.hasOwn(icons, name)) this.error(`game-icons has no icon "${name}".`);
        if (/\/catalogue[^/]*$/.test(id)) {
          for (const [, word = ""] of withoutComments.matchAll(ANY_WORD))
            if (Object.hasOwn(icons, word)) names.add(word);
        }
        if (names.size === 0) return null;
        return { code: code + Array.from(names, (name) => `\nimport "${PREFIX}${name}";`).join(""), map: null };
      },
    },
  };
}
