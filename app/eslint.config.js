import js from "@eslint/js";
import globals from "globals";

// Written before these checks. The list only shrinks.
const EXEMPT = [
  "{api,art,cards,dom,lobby,main,play,plot,review,room,stage}.js",
  "tables/{grapple,mat_clash,plain,scraplords,scuffle,wrestling}.js",
];

// tsc's checkJs would also check the exempt files that a new one imports, so each file asks for it.
const asksForTypeCheck = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check\n")) {
        context.report({ node, message: "Start the file with '// @ts-check'." });
      }
    },
  }),
};

export default [
  { ignores: EXEMPT.map((files) => `matclash_app/web/static/${files}`) },
  js.configs.recommended,
  {
    files: ["matclash_app/**/*.js"],
    languageOptions: { globals: globals.browser },
    plugins: { local: { rules: { "ts-check": asksForTypeCheck } } },
    rules: { "local/ts-check": "error", eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
];
