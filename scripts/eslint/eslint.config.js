import js from "@eslint/js";
import globals from "globals";

export default [
  {
    ignores: [
      ".*/",
      // The scripts of the first release. Every script written since is checked.
      "**/web/static/{api,bar,cards,chart,dom,felt,history,history-match,i18n,ledger,live}.js",
      "**/web/static/{manage,manage-cards,manage-deal,manage-rules,match,moments,names,notices,proof,replay}.js",
      "**/web/static/{scoreboard,service,service-cards,service-job,sheet,sixes,sound,store,stream}.js",
      "**/hall/static/{hall,roster,standings,tile}.js",
      "**/virtual.js",
    ],
  },
  js.configs.recommended,
  // The oldest browsers that the pages support (Chrome 88, iOS 15.4) parse nothing newer.
  { languageOptions: { ecmaVersion: 2021, globals: globals.browser } },
];
