import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["book/", "src/", "**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // mdBook loads the theme's files as classic scripts.
  { files: ["theme/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["theme/lab*.js"], languageOptions: { sourceType: "module" } },
  // Tests run in Node, and hand functions to the page.
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
