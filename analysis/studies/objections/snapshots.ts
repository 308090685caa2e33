import { compareText, type DatedSnapshot, defineStudy, estimate, type Settings, Unavailable } from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { type Refit, recordRange, recordRefits, refitBoth, refitRows, rowsByStructure } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

/** Each snapshot is refitted whole: its makers rescale old scores, so new cells cannot be spliced onto old ones. */
function refitSnapshot({ date, origin, snapshot }: DatedSnapshot, settings: Settings): Refit {
  const label = `Snapshot of ${date}${origin.variant ? ` (${origin.variant})` : ""}`;
  return refitBoth(date, label, (structure) => estimate(snapshot.cells, settings, { structure }).fit);
}

export default defineStudy({
  id: "snapshots",
  title: "Objection 15: other snapshots",
  prefixes: ["objection.snapshots"],
  uses: ["origin", "others"],
  run(context): Specified {
    const { others, origin, settings } = context;
    if (others.length === 0) throw new Unavailable("No other snapshot of these data is at hand to compare with.");
    const headline = headlineOf(context);
    const refits = others.map((other) => refitSnapshot(other, settings));
    const rows = recordRefits(context, "objection.snapshots", refits);
    recordRange(context, "objection.snapshots.range", "in the other snapshots", refits);
    context.value("objection.snapshots.count", others.length, { unit: "count", label: "Other snapshots refitted" });

    // An input that is not listed has no date of its own, but it cannot be older than its newest model.
    const newest = headline.panel.cells.map(({ modelDate }) => modelDate).sort((a, b) => compareText(b, a))[0];
    const label = origin?.date ? `Snapshot of ${origin.date}` : "This report's data";
    const [own] = refitRows([refitBoth("own", label, (structure) => headline[structure])]);
    const dated = [
      { ...own, date: origin?.date ?? newest, own: true },
      ...rows.map((row, i) => ({ ...row, date: others[i].date, own: false })),
    ];
    dated.sort((a, b) => compareText(a.date, b.date));
    context.table("objection.snapshots.table", dated);
    context.table("objection.snapshots.series", rowsByStructure(dated));
    return { specifications: specificationsOf("Data", refits) };
  },
});
