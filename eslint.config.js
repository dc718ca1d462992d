import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "public/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  // `core` gets no browser globals, which keeps the mathematics free of the page.
  {
    files: ["site_src/*.js", "site_src/js/*.js", "site_src/js/views/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node } },
];
