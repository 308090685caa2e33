import { byCell, COVARIATE_BOUNDS, defineStudy, single, subset, sum, type Term, Unavailable } from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { cellLabs, fitWith, perLab } from "../variants/lab-terms.ts";
import { type Refit, recordRange, recordRefits, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

export default defineStudy({
  id: "filters",
  title: "Objection 13: benchmarks filtered against earlier models",
  prefixes: ["objection.filter"],
  uses: ["facts"],
  run(context): Specified {
    const { filters } = context.facts;
    if (!filters) {
      throw new Unavailable(
        "This test needs a list of the benchmarks that were filtered against earlier models, and none is given for these data.",
      );
    }
    const headline = headlineOf(context);
    const { panel } = headline;
    const filterModels = new Map(Object.entries(filters.named));
    const present = (names: string[]): string[] => panel.benchmarks.filter((name) => names.includes(name));
    const [named, unnamed, older] = [[...filterModels.keys()], filters.unnamed, filters.older].map(present);
    if (named.length + unnamed.length + older.length === 0) {
      throw new Unavailable("None of the benchmarks that are listed as filtered is in these data.");
    }
    const isFilterCell = byCell(panel, (cell) => {
      const { model, benchmark } = panel.cells[cell];
      return Number(filterModels.get(benchmark)?.includes(model) ?? false);
    });

    const fallback = context.settings.scale.fallbacks.objections;
    const among =
      (names: string[]) =>
      (cell: number): boolean =>
        names.includes(panel.cells[cell].benchmark);
    const drop = (variant: string, label: string, drops: (cell: number) => boolean): Refit =>
      refitBoth(variant, label, (s) =>
        fitWith(
          headline,
          s,
          [],
          subset(panel, (cell) => !drops(cell), { fallback }),
        ),
      );
    const add = (variant: string, label: string, term: Term): Refit =>
      refitBoth(variant, label, (structure) => fitWith(headline, structure, [term]));

    const original = [
      drop("named", "Without named-filter benchmarks", among(named)),
      drop("named-unnamed", "Without named- or unnamed-filter ones", among([...named, ...unnamed])),
      drop("cells", "Without the filter cells", (cell) => isFilterCell[cell] === 1),
      add(
        "indicator",
        "One term for the filter cells",
        single("filter", { coefficient: isFilterCell, bounds: COVARIATE_BOUNDS }),
      ),
      add(
        "indicator-by-lab",
        "A term for each lab's filter cells",
        perLab("filter", panel, cellLabs(panel), isFilterCell),
      ),
      drop("pre", "Without named-filter pre cells", (cell) => among(named)(cell) && panel.gap[cell] <= 0),
      drop("older", "Without older-filter benchmarks", among(older)),
    ];

    const { unfiltered = [], partly = [] } = filters;
    const amended = (names: string[]): string[] => names.filter((name) => !unfiltered.includes(name));
    const disputed = present([...unfiltered, ...partly]);
    const sounder = [
      () =>
        drop(
          "amended",
          "Without named, unnamed or partial filters",
          among([...amended([...named, ...unnamed]), ...partly]),
        ),
      () => drop("older-amended", "Without older-filter benchmarks, amended", among(amended(older))),
    ].flatMap((run) => (disputed.length > 0 ? run() : []));

    for (const [name, names, label] of [
      ["named", named, "Benchmarks filtered against named language models"],
      ["unnamed", unnamed, "Benchmarks filtered against unnamed models"],
      ["older", older, "Benchmarks filtered against older or non-language systems"],
      ["disputed", disputed, "Benchmarks on which the lists and their author's own table disagree"],
    ] as const) {
      context.value(`objection.filter.list.${name}`, names, { label });
    }
    context.value("objection.filter.filter_cells", sum(isFilterCell), {
      unit: "count",
      label: "Cells of a model on a benchmark that was filtered against it",
    });
    recordRange(context, "objection.filter.all", "with filtered benchmarks allowed for", [...original, ...sounder]);
    context.table("objection.filter.table", [
      ...recordRefits(context, "objection.filter", original).map((row) => ({ ...row, group: "The original's lists" })),
      ...recordRefits(context, "objection.filter", sounder).map((row) => ({ ...row, group: "Amended lists" })),
    ]);
    return { specifications: specificationsOf("Data", original) };
  },
});
