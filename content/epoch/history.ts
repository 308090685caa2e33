import type { Dataset } from "eci-report/config";

const COPY = "the copy in data/eci_data.json of the GitHub repository tecunningham/eci-benchmark-logodds";
const LIMITS = [
  "Epoch had already rescaled the scores, kept the best of each cell and left out what its index does not use. The table gives five decimals, and no run, unclipped score or count of examples in the prompt.",
  "Each model has one release date. In Epoch’s own file a few have several.",
  "Labs follow Epoch’s files of August and September 2026.",
  "Who ran a test is known for the benchmarks that Epoch runs itself, and is otherwise taken from its table of August 2026. A score that is not in that table counts as a third party’s.",
];

export const history: Dataset["facts"]["history"] = {
  scores:
    "Each score is rescaled as Epoch does for its index, so that guessing gets 0 and the benchmark’s ceiling is 1. It is therefore often not the figure that a lab or a leaderboard prints.",
  reconstructions: {
    "2026-09-29": [
      `No copy of that day’s table was at hand. This is Epoch’s processed table of 1 October 2026, transcribed from ${COPY} (commit 9574fa7), less the one score that the original analysis lists as added in between: Claude Opus 5.5 on FrontierCode.`,
      "The published index that comes with it is that of 1 October.",
      ...LIMITS,
    ],
    "2026-10-01": [
      `This is Epoch’s processed table as it stood early that day, transcribed from ${COPY} (commit 9574fa7). It lacks four models that Epoch’s zip of the same day has.`,
      ...LIMITS,
    ],
    "2026-11-18": [
      `This is Epoch’s processed table, transcribed from ${COPY} (commit 2fb3084).`,
      "The published index that comes with it is Epoch’s newer, Bayesian fit, which a fit by least squares does not match.",
      ...LIMITS,
    ],
  },
};
