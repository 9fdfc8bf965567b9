import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "max-len": ["error", 120], eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/*.js", "examples/**/*.js", "test/*.js", "bench/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["pack.js", "test/*.js", "bench/*.js"], languageOptions: { globals: globals.node } },
];
