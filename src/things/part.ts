import type { Results } from "../../analysis/artifacts/types.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import type { Figure } from "../figure/define.ts";
import type { Part, Route } from "../site/site.ts";
import { DIRECTORY_PATH, indexPath, plainStep, THING_KINDS, type ThingKind, thingPages } from "./addresses.ts";
import { benchmarkCurve, labRungs } from "./figures.ts";
import { rowOf } from "./rows.ts";

const TITLES = { model: "Models", lab: "Labs", benchmark: "Benchmarks" };

/** The figure on a thing's page, with its id. Two hyphens keep that apart from the ids of an author's figures. */
function figureOf(results: Results, kind: ThingKind, name: string, step: string): [string, Figure][] {
  const figure =
    kind === "benchmark" ? benchmarkCurve : kind === "lab" && rowOf(results, "things.rungs", "lab", name) && labRungs;
  return figure ? [[`${kind}--${step}`, { ...figure, parameter: name }]] : [];
}

function routesOf(results: Results, kind: ThingKind, order: number): Route[] {
  const [parent, entries] = [indexPath(kind), thingPages(results).directory[kind]];
  const pages = entries.map(([name, step]): Route => {
    const figures = figureOf(results, kind, name, step).map(([id]) => id);
    return {
      route: `${parent}${step}/`,
      view: "Thing",
      title: name,
      parent,
      figures,
      props: { kind, name, figure: figures[0] },
    };
  });
  // A link made before two names came to share an address leads to a choice between them.
  const taken = new Set(entries.map(([, step]) => step));
  const choices = [
    ...groupBy(
      entries.map(([name]) => name),
      plainStep,
    ),
  ]
    .filter(([step]) => !taken.has(step))
    .map(([step, names]): Route => {
      const title = `Which ${kind}?`;
      return {
        route: `${parent}${step}/`,
        view: "Things",
        title,
        parent,
        unlisted: true,
        props: { kind, title, names },
      };
    });
  const title = TITLES[kind];
  return [{ route: parent, view: "Things", title, order, props: { kind, title } }, ...pages, ...choices];
}

export default {
  routes: ({ results }) =>
    "things.models" in results.tables ? THING_KINDS.flatMap((kind, i) => routesOf(results, kind, 20 + i)) : [],
  figures: ({ results }) =>
    Object.fromEntries(
      THING_KINDS.flatMap((kind) =>
        thingPages(results).directory[kind].flatMap((entry) => figureOf(results, kind, ...entry)),
      ),
    ),
  files: ({ results }) => ({ [DIRECTORY_PATH.slice(1)]: () => JSON.stringify(thingPages(results).directory) }),
  assets: { things: "src/things/things.css" },
} satisfies Part;
