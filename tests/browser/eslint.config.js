// Run from the top of the repository, so that the patterns reach the page's source.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/npm/lib/generated"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 500],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' text must stay text.",
        })),
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["src/play/web/**/*.js", "web/site/*.js"], languageOptions: { globals: globals.browser } },
  // Some of the tests' functions run in the page, and the package runs in both.
  { files: ["tests/browser/**/*.js", "web/{build,npm/lib,tests}/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
