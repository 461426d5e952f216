import { join } from "node:path";
import { defineConfig } from "vite";

// The page of `duskhall dev`. It is built apart from the site, so that no server sends it and no player loads it.
export default defineConfig({
  root: join(import.meta.dirname, "src/workbench"),
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    outDir: join(import.meta.dirname, "../dist/workbench"),
    emptyOutDir: true,
    modulePreload: { polyfill: false },
  },
});
