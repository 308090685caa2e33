import type { Part, Route } from "./site.ts";

const ANALYSIS_ROUTES: Route[] = [
  { route: "/explore/", view: "Explore", title: "Explore the data", nav: "Explore", order: 30, reserved: true },
  { route: "/data/", view: "Data", title: "The data behind this report", nav: "Data", order: 40, reserved: true },
];
const NUMBERS_ROUTE: Route = {
  route: "/numbers/",
  view: "Numbers",
  title: "Every number in this report",
  order: 90,
  reserved: true,
};

/** What every site has. */
export default {
  routes: ({ results }) => [...(results.manifest.kind === "analysis" ? ANALYSIS_ROUTES : []), NUMBERS_ROUTE],
  assets: {
    style: "src/styles/site.css",
    page: "src/client/page.ts",
    embed: "src/site/embed-client.ts",
    explorer: "src/explore/client/main.ts",
    solver: "src/explore/client/worker.ts",
  },
} satisfies Part;
