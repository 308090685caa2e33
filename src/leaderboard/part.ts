import { writeCsv } from "../../analysis/data/table/write.ts";
import type { Part, Route, SiteSource } from "../site/site.ts";
import { CSV_PATHS, FIGURE_ID } from "./addresses.ts";
import { indexOverTime } from "./figure.ts";

const ROUTE: Route = {
  route: "/leaderboard/",
  view: "Leaderboard",
  title: "Leaderboard",
  nav: "Leaderboard",
  order: 10,
};

const hasBoard = ({ results }: SiteSource): boolean => Object.hasOwn(results.tables, "index.models");

function figuresOf({ results }: SiteSource): Record<string, typeof indexOverTime> {
  return results.tables["index.models"]?.rows.some(({ date }) => date) ? { [FIGURE_ID]: indexOverTime } : {};
}

export default {
  routes: (source) =>
    hasBoard(source) || Object.hasOwn(source.results.manifest.unavailable, "index")
      ? [{ ...ROUTE, figures: Object.keys(figuresOf(source)) }]
      : [],
  figures: figuresOf,
  files: (_, source) =>
    Object.fromEntries(
      Object.entries(hasBoard(source) ? CSV_PATHS : {}).map(([table, path]) => [
        path.slice(1),
        () => writeCsv(source.results.tables[table].rows),
      ]),
    ),
  assets: { leaderboard: "src/leaderboard/client/main.ts", leaderboardStyle: "src/leaderboard/leaderboard.css" },
} satisfies Part;
