import { existsSync } from "node:fs";
import { join } from "node:path";
import { CARRIED, readFindings } from "../../analysis/scorecard/folder.ts";
import { scorecardReview } from "../../analysis/scorecard/review.ts";
import { scorecardSite } from "../../src/scorecard/site.ts";
import type { Kind } from "../review/kinds.ts";

export const scorecardKind: Kind = {
  ...scorecardReview,
  async site(report) {
    const root = join(report.folder, CARRIED);
    return { ...scorecardSite(report, existsSync(root) ? readFindings(root) : ""), root };
  },
};
