import {
  type Cell,
  clipScore,
  defineStudy,
  type Panel,
  type RawResult,
  type Row,
  range,
  type SourceKind,
  STRUCTURES,
  subset,
  Unavailable,
} from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { cellLabs, fitWith } from "../variants/lab-terms.ts";
import { estimatesOf, type Refit, recordRange, recordRefits, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

type Kind = SourceKind | null;
type Result = Pick<RawResult, "score" | "sourceKind">;

/** Best first. A table without raw rows knows only the result that won. */
const resultsOf = (cell: Cell): Result[] => cell.results ?? [cell];

/** The cells that have a result of one of these kinds, each at the best such result and with its own date. */
function keepKinds(panel: Panel, kinds: Kind[]): Panel {
  const best = panel.cells.map((cell) => resultsOf(cell).find(({ sourceKind }) => kinds.includes(sourceKind)));
  const score = panel.score.map((own, cell) => clipScore(best[cell]?.score ?? own));
  const { minBenchmarks } = panel.settings;
  return subset({ ...panel, score }, (cell) => best[cell] !== undefined, { minBenchmarks });
}

/** Who ran the results that won, for the focus lab and the others, before and after release. */
function shareKinds(panel: Panel): Row[] {
  const { focus } = panel.settings;
  const labs = cellLabs(panel);
  return [true, false].flatMap((isFocus) =>
    ["pre", "post"].map((side) => {
      const kinds = range(panel.size)
        .filter((cell) => (labs[cell] === focus) === isFocus && panel.gap[cell] > 0 === (side === "post"))
        .map((cell) => panel.cells[cell].sourceKind);
      const share = (kind: Kind): number => kinds.filter((own) => own === kind).length / kinds.length;
      return {
        ...{ group: `${isFocus ? focus : "Other labs"}, ${side}`, cells: kinds.length },
        ...{
          epoch: share("epoch"),
          third_party: share("third-party"),
          developer: share("developer"),
          blank: share(null),
        },
      };
    }),
  );
}

export default defineStudy({
  id: "source",
  title: "Objection 12: scores that developers reported",
  prefixes: ["objection.source"],
  run(context): Specified {
    const headline = headlineOf(context);
    const { panel } = headline;
    const results = panel.cells.flatMap(resultsOf);
    const count = (kind: Kind): number => results.filter(({ sourceKind }) => sourceKind === kind).length;
    if (count(null) === results.length) {
      throw new Unavailable(
        "This test needs to know who ran each result, and these data have no source_kind column or leave it blank.",
      );
    }
    for (const [name, figure, label] of [
      ["results", results.length, "Results whose source is looked at"],
      ["blank", count(null), "Results whose kind of source is blank"],
      ["developer", count("developer"), "Results that a developer reported"],
    ] as const) {
      context.value(`objection.source.count.${name}`, figure, { unit: "count", label });
    }

    const keep = (variant: string, label: string, kinds: Kind[]): Refit =>
      refitBoth(variant, label, (structure) => {
        if (!kinds.some((kind) => count(kind) > 0)) throw new Unavailable("These data have no results of this kind.");
        return fitWith(headline, structure, [], keepKinds(panel, kinds));
      });
    const independent = keep("independent", "Without developers' reports", ["epoch", "third-party", null]);
    const own = keep("epoch", "The index makers' own runs", ["epoch"]);
    // The method takes a blank for a third party, though it may hide a developer.
    const stated =
      count(null) > 0 ? [keep("stated", "Without those, and without blanks", ["epoch", "third-party"])] : [];

    recordRange(context, "objection.source.outside", "without developers' reports", [independent, ...stated]);
    recordRange(context, "objection.source.own", "in the index makers' own runs", [own]);
    if (own.data && STRUCTURES.some((structure) => estimatesOf(own, structure))) {
      const label = "Benchmarks that the index's makers ran";
      context.value("objection.source.own.benchmarks", own.data.benchmarks, { unit: "count", label });
    }
    context.table("objection.source.table", recordRefits(context, "objection.source", [independent, ...stated, own]));
    context.table("objection.source.shares", shareKinds(panel));
    return { specifications: specificationsOf("Data", [independent, own]) };
  },
});
