import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/dist", "web/target"] },
  js.configs.recommended,
  { files: ["tests/**", "web/{page,held,recognise,shards}.js", "target/report.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["tests/**", "npm/**"], languageOptions: { globals: globals.node } },
];
