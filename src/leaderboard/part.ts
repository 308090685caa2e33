import { writeCsv } from "../../analysis/data/table/write.ts";
import type { Part, SiteSource } from "../site/site.ts";
import { CSV_PATHS, FIGURE_ID } from "./addresses.ts";
import { indexOverTime } from "./figure.ts";

const rowsOf = ({ results }: SiteSource) => results.tables["index.models"]?.rows;

export default {
  routes: ({ results }) =>
    Object.hasOwn(results.manifest.studies, "index") &&
    (results.tables["index.models"] || results.manifest.unavailable.index)
      ? [{ route: "/leaderboard/", view: "Leaderboard", title: "Leaderboard", nav: "Leaderboard", order: 10 }]
      : [],
  figures: (source): ReturnType<NonNullable<Part["figures"]>> =>
    rowsOf(source)?.some(({ date }) => date) ? { [FIGURE_ID]: indexOverTime } : {},
  files: (_, source) =>
    Object.fromEntries(
      Object.entries(rowsOf(source) ? CSV_PATHS : {}).map(([table, path]) => [
        path.slice(1),
        () => writeCsv(source.results.tables[table].rows),
      ]),
    ),
  assets: { leaderboard: "src/leaderboard/client/main.ts", leaderboardStyle: "src/leaderboard/leaderboard.css" },
} satisfies Part;
