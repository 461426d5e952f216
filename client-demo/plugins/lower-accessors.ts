import ts from "typescript";
import type { Plugin } from "vite";

/** Vite leaves the `accessor` keyword as it is, and browsers cannot parse it. TypeScript turns it into a getter and a setter. */
export function lowerAccessors(): Plugin {
  return {
    name: "duskhall:lower-accessors",
    enforce: "pre",
    transform: {
      filter: { id: /\.ts$/, code: /\baccessor\s/ },
      handler(code, fileName) {
        const compilerOptions = {
          target: ts.ScriptTarget.ES2022,
          module: ts.ModuleKind.ESNext,
          verbatimModuleSyntax: true,
        };
        return { code: ts.transpileModule(code, { fileName, compilerOptions }).outputText, map: null };
      },
    },
  };
}
