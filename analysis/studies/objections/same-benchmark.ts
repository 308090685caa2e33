import {
  contrastOf,
  criticalZ,
  defineStudy,
  type Estimate,
  type Fit,
  median,
  type Panel,
  parameters,
  STRUCTURES,
  type Term,
  termOf,
  twoSidedP,
  unitOf,
} from "eci-report/study";
import { type Headline, headlineOf } from "../steps/headline.ts";
import { cellLabs, FIRM_RIDGE, fitWith, labBenchmarks, WEAK_RIDGE } from "../variants/lab-terms.ts";
import { estimatesOf, type Refit, recordRange, recordRefits, recordSpan, refitBoth } from "../variants/refits.ts";
import { type Specified, specificationsOf } from "../variants/specifications.ts";

/** Too weak to let one benchmark speak for another. */
const FAINT_RIDGE = 1e-5;

/** The chance that a normal z with this mean reaches the critical one. */
function powerAt(z: number, critical: number): number {
  const tail = twoSidedP(z - critical) / 2;
  return z > critical ? 1 - tail : tail;
}

/** How many benchmarks the focus lab has both pre and post cells on. */
function countStraddled(panel: Panel): number {
  const [pre, post] = [new Set<number>(), new Set<number>()];
  for (const [cell, lab] of cellLabs(panel).entries()) {
    if (lab === panel.settings.focus) (panel.gap[cell] > 0 ? post : pre).add(panel.benchmark[cell]);
  }
  return [...pre].filter((benchmark) => post.has(benchmark)).length;
}

/** How far one point of the index moves the logit of the median cell. */
function logitsAPoint(fit: Fit): number {
  const slopes = parameters(fit, "slope");
  return median(Array.from(fit.design.panel.benchmark, (benchmark) => slopes[benchmark])) / unitOf(fit);
}

/**
 * Terms for every pair absorb the distance between labs, so between anchors of different labs only the ridges set the
 * unit. This gives the estimates in points that move a score as far as the headline's do, which changes no z.
 */
function refitInHeadlineUnit(headline: Headline, variant: string, label: string, term: Term): Refit {
  const refit = refitBoth(
    variant,
    label,
    (structure) => fitWith(headline, structure, [term]),
    (fitted) => ({ logits: logitsAPoint(fitted) }),
  );
  for (const structure of STRUCTURES) {
    const found = estimatesOf(refit, structure);
    if (!found) continue;
    const factor = Number(found.extra.logits) / logitsAPoint(headline[structure]);
    const scaled = <T extends Estimate>(one: T): T => ({ ...one, value: factor * one.value, se: factor * one.se });
    const contrast = { ...scaled(found.contrast), clusteredSe: factor * found.contrast.clusteredSe };
    refit[structure] = { contrast, focus: scaled(found.focus), others: scaled(found.others), extra: {} };
  }
  return refit;
}

export default defineStudy({
  id: "same-benchmark",
  title: "Objection 11: comparisons within one benchmark",
  prefixes: ["objection.same-benchmark"],
  run(context): Specified {
    const headline = headlineOf(context);
    const { panel } = headline;
    const add = (variant: string, label: string, term: Term): Refit =>
      refitBoth(variant, label, (structure) => fitWith(headline, structure, [term]));

    const original = [
      add("weak", "Same benchmark, weak ridge", labBenchmarks(panel, WEAK_RIDGE)),
      add("firm", "Same benchmark, firmer ridge", labBenchmarks(panel, FIRM_RIDGE)),
    ];
    const labs = termOf(headline.plain.design, "step").labels;
    const sounder = [
      refitInHeadlineUnit(
        headline,
        "every-pair",
        "Every lab and every pair",
        labBenchmarks(panel, WEAK_RIDGE, labs, 1),
      ),
      refitInHeadlineUnit(
        headline,
        "pure",
        "The same, with almost no ridge",
        labBenchmarks(panel, FAINT_RIDGE, labs, 1),
      ),
    ];

    const prefix = "objection.same-benchmark";
    context.value(`${prefix}.benchmarks`, countStraddled(panel), {
      unit: "count",
      label: "Benchmarks on which the focus lab has both pre and post cells",
    });
    recordRange(context, `${prefix}.all`, "within benchmarks", [...original, ...sounder]);
    context.table(`${prefix}.table`, [
      ...recordRefits(context, prefix, original).map((row) => ({ ...row, group: "As Barut ran them" })),
      ...recordRefits(context, prefix, sounder).map((row) => ({ ...row, group: "Our additions" })),
    ]);

    const comparisons = STRUCTURES.flatMap((structure) => {
      const found = estimatesOf(original[0], structure)?.contrast;
      const { value } = contrastOf(headline[structure]).contrast;
      return found
        ? {
            power: powerAt(Math.abs(value) / found.se, criticalZ(context.settings)),
            shortfall: (value - found.value) / found.se,
          }
        : [];
    });
    if (comparisons.length === 0) {
      context.unavailable(`${prefix}.against`, "The same-benchmark model cannot be fitted to these data.");
    } else {
      const figures = (name: "power" | "shortfall"): { value: number }[] =>
        comparisons.map((one) => ({ value: one[name] }));
      recordSpan(context, `${prefix}.against.power`, figures("power"), {
        unit: "share",
        label: "chance that this design detects a contrast of the headline's size",
      });
      recordSpan(context, `${prefix}.against.shortfall`, figures("shortfall"), {
        unit: "z",
        label: "distance of its contrast below the headline's, in its own standard errors",
      });
    }
    return { specifications: specificationsOf("Smooth trends", original) };
  },
});
