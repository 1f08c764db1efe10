import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// The oldest browsers are in package.json. These are too new for them, and the plug-in does not notice.
const TOO_NEW = [
  { object: "AbortSignal" },
  { object: "URL", property: "canParse" },
  ...["checkVisibility", "hidePopover", "inert", "requestSubmit", "showPicker", "showPopover"].map((property) => ({ property })),
  ...["toReversed", "toSorted", "toSpliced"].map((property) => ({ property })),
];
const message = "Safari 15.4 lacks it.";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": ["error", ...TOO_NEW.map((each) => ({ ...each, message }))],
      "no-restricted-syntax": ["error", { selector: "StaticBlock", message }],
    },
  },
];
