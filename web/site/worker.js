// A worker of the site: the opponent, the live lines, or a study.

import { Inspector, briefForPage, judgeForPage, reviewForPage } from "../npm/lib/generated/backrank.js";
import { inSlices, playing, serve } from "../npm/lib/jobs.js";

serve((setup) => {
  /** @type {Inspector | undefined} */
  let inspector;
  return {
    ...playing(setup),
    "analysis/lines": (json, listener) => inSlices((inspector ??= new Inspector()), json, listener),
    "analysis/review": reviewForPage,
    "analysis/attempt": judgeForPage,
    "analysis/briefing": briefForPage,
  };
});
