import js from "@eslint/js";

const globals = { document: "readonly", location: "readonly", URLSearchParams: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals } }];
