import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...asMarkup.map((property) => ({ property, message: "Text stays text." }))],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      strict: ["error", "global"],
    },
  },
  { files: ["**/scripts/*.js"], languageOptions: { globals: { ...globals.browser, Atlas: "readonly" } } },
  { files: ["**/sw.js"], languageOptions: { globals: { ...globals.serviceworker, FILES: "readonly" } } },
];
