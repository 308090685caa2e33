export const FIGURE_ID = "index-over-time";

/** Where each table is served as CSV. */
export const CSV_PATHS = {
  "index.models": "/leaderboard/models.csv",
  "index.benchmarks": "/leaderboard/benchmarks.csv",
};
