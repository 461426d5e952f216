import { defineConfig } from "vite";
import { gameIcons } from "./plugins/game-icons.js";
import { lowerAccessors } from "./plugins/lower-accessors.js";
import { precompress } from "./plugins/precompress.js";

const server = `http://localhost:${process.env.PORT ?? 3000}`;

export default defineConfig({
  root: import.meta.dirname,
  // The same build works under any base path, which the server writes into the page.
  base: "./",
  plugins: [lowerAccessors(), gameIcons(), precompress()],
  worker: { plugins: () => [lowerAccessors()] },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  build: {
    outDir: "../dist/client",
    emptyOutDir: true,
    // A font or a picture is cached by itself, and makes no stylesheet longer.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  server: {
    proxy: {
      "/api": { target: server },
      "/games": { target: server },
      "/remembered": { target: server },
      "/socket.io": { target: server, ws: true },
    },
  },
});
