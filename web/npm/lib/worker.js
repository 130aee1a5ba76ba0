// The worker behind an `Engine`.

import { briefing, review } from "./generated/backrank.js";
import { playing, serve } from "./jobs.js";

serve((setup) => ({ ...playing(setup), review, briefing }));
