import {
  criticalZ,
  defineStudy,
  type Fit,
  fit,
  mergedLabs,
  type Panel,
  postCells,
  type Row,
  range,
  rss,
  STRUCTURES,
  type StudyContext,
  slugs,
  stepModel,
  straddlers,
  subset,
  Unavailable,
} from "eci-report/study";
import { type Headline, headlineOf } from "../steps/headline.ts";
import { estimatesOf, type Refit, recordRange, recordRefits, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

/** In years of the gap, but for the donuts, which are in months. */
const MOVED = range(13).map((i) => (i - 6) / 4);
const DONUTS = [1, 2, 3, 6];
const BANDWIDTHS = [1, 1.5, 2, 3, 4];
const SIDES = {
  pre: { cutoffs: [-0.25, -0.5, -0.75, -1], holds: (gap: number): boolean => gap <= 0 },
  post: { cutoffs: [0.25, 0.5, 0.75, 1, 1.5], holds: (gap: number): boolean => gap > 0 },
};

interface Test {
  variant: string;
  label: string;
  keeps?: (gap: number) => boolean;
  cutoff?: number;
  /** Whether the drift stays centred on the mean gaps of all cells. */
  keepsCentres?: boolean;
}

const digits = (x: number): string => String(Math.abs(x)).replace(".", "-");
const variantAt = (x: number): string => (x === 0 ? "zero" : `${x < 0 ? "minus" : "plus"}-${digits(x)}`);
const counted = (x: number, unit: string): string => `${Math.abs(x)} ${unit}${Math.abs(x) === 1 ? "" : "s"}`;
const placeOf = (x: number): string => (x === 0 ? "at release" : `${counted(x, "year")} ${x < 0 ? "early" : "late"}`);

function runTest(headline: Headline, { variant, label, keeps, cutoff = 0, keepsCentres }: Test): Refit {
  const whole = headline.panel;
  return refitBoth(
    variant,
    label,
    (structure): Fit => {
      const panel = keeps ? subset(whole, (cell) => keeps(whole.gap[cell])) : whole;
      const options = { structure, post: postCells(panel, cutoff), centredOn: keepsCentres ? whole : panel };
      return fit(stepModel(panel, options), { from: headline[structure] });
    },
    (fitted) => ({ rss: rss(fitted) }),
  );
}

/** How many of a lab's models have cells on both sides of a cut-off, among the cells that a test keeps. */
function countStraddlers(panel: Panel, lab: string, keeps: (gap: number) => boolean, cutoff: number): number {
  const kept = range(panel.size).filter((cell) => keeps(panel.gap[cell]));
  const cut = { ...panel, size: kept.length, model: Int32Array.from(kept, (cell) => panel.model[cell]) };
  const straddles = straddlers(
    cut,
    kept.map((cell) => Number(panel.gap[cell] > cutoff)),
  );
  return mergedLabs(panel).filter((name, model) => name === lab && straddles[model]).length;
}

/** The position of the test with the largest z under either structure. */
function strongest(refits: readonly Refit[]): number {
  const zs = refits.map((refit) => Math.max(...STRUCTURES.map((s) => estimatesOf(refit, s)?.contrast.z ?? -Infinity)));
  if (Math.max(...zs) === -Infinity) throw new Unavailable("None of these cut-offs can be fitted to the data.");
  return zs.indexOf(Math.max(...zs));
}

function isClear(refit: Refit, { settings }: StudyContext): boolean {
  return STRUCTURES.every((structure) => (estimatesOf(refit, structure)?.contrast.z ?? 0) >= criticalZ(settings));
}

/** How many of some false cut-offs could be fitted, and how many give a clear contrast. */
function countClear(context: StudyContext, prefix: string, refits: readonly Refit[]): void {
  const tried = refits.filter((refit) => STRUCTURES.every((structure) => estimatesOf(refit, structure)));
  context.value(`${prefix}.tried`, tried.length, { unit: "count", label: "False cut-offs that could be fitted" });
  context.value(`${prefix}.clear`, tried.filter((refit) => isClear(refit, context)).length, {
    unit: "count",
    label: "False cut-offs at which the contrast is clear under both structures",
  });
}

function moveCutoff(context: StudyContext, headline: Headline): void {
  const refits = MOVED.map((x) =>
    runTest(headline, { variant: variantAt(x), label: `Cut-off ${placeOf(x)}`, cutoff: x }),
  );
  const rows = recordRefits(context, "objection.cutoff", refits);
  context.table(
    "objection.cutoff.moved",
    rows.map((row, index) => ({ cutoff: MOVED[index], ...row })),
  );
  countClear(context, "objection.cutoff", refits.toSpliced(MOVED.indexOf(0), 1));
  context.value("objection.cutoff.strongest", MOVED[strongest(refits)], {
    unit: "years",
    label: "The cut-off with the largest z",
  });
}

async function placeboOn(context: StudyContext, headline: Headline, side: keyof typeof SIDES): Promise<Row[]> {
  const { cutoffs, holds } = SIDES[side];
  const { focus, labs } = context.settings;
  const prefix = `placebo.${side}`;
  const group = `${side === "pre" ? "Pre" : "Post"} cells only`;
  const refits = cutoffs.map((cutoff) =>
    runTest(headline, { variant: variantAt(cutoff), label: `${group}, cut ${placeOf(cutoff)}`, keeps: holds, cutoff }),
  );
  const count = (lab: string, cutoff: number): number => countStraddlers(headline.panel, lab, holds, cutoff);
  await context.part(`${prefix}.strongest`, () => {
    const cutoff = cutoffs[strongest(refits)];
    context.value(`${prefix}.strongest.cutoff`, cutoff, { unit: "years", label: "The placebo with the largest z" });
    const details = (lab: string) => ({ unit: "count", label: `Models of ${lab} on both sides of it` }) as const;
    context.value(`${prefix}.strongest.models`, count(focus, cutoff), details(focus));
    context.value(`${prefix}.${slugs(labs.main)(focus)}_models`, count(focus, cutoff), details(focus));
  });
  recordRange(context, `${prefix}.all`, `at a false cut-off among the ${side} cells`, refits);
  countClear(context, prefix, refits);
  return recordRefits(context, prefix, refits).map((row, index) => ({
    ...row,
    group,
    name: placeOf(cutoffs[index]),
    straddlers: count(focus, cutoffs[index]),
  }));
}

export default defineStudy({
  id: "cutoff",
  title: "Objection 9: moved cut-offs, donuts, bandwidths and placebos",
  prefixes: ["objection.cutoff", "objection.donut", "objection.bandwidth", "placebo"],
  async run(context): Promise<Specified> {
    const headline = headlineOf(context);
    moveCutoff(context, headline);

    const donuts = DONUTS.map((months) =>
      runTest(headline, {
        variant: `months-${months}`,
        label: `Without gaps under ${counted(months, "month")}`,
        keeps: (gap) => Math.abs(gap) >= months / 12,
        keepsCentres: true,
      }),
    );
    const bandwidths = BANDWIDTHS.map((years) =>
      runTest(headline, {
        variant: `years-${digits(years)}`,
        label: `Gaps within ${counted(years, "year")}`,
        keeps: (gap) => Math.abs(gap) <= years,
      }),
    );
    context.table("objection.cutoff.windows", [
      ...recordRefits(context, "objection.donut", donuts).map((row, index) => ({
        ...row,
        group: "Donuts: without the cells this near to release",
        name: counted(DONUTS[index], "month"),
      })),
      ...recordRefits(context, "objection.bandwidth", bandwidths).map((row, index) => ({
        ...row,
        group: "Bandwidths: only the cells this near",
        name: counted(BANDWIDTHS[index], "year"),
      })),
    ]);

    const placebos = [...(await placeboOn(context, headline, "pre")), ...(await placeboOn(context, headline, "post"))];
    context.table("placebo.table", placebos);
    return { specifications: specificationsOf("Data", [...donuts, ...bandwidths]) };
  },
});
