import type { Cell } from "../core/cells.ts";
import type { Anchor, Settings } from "../core/settings.ts";
import { didYouMean } from "../core/suggest.ts";
import type { Dataset } from "../data/dataset.ts";
import { roughFit } from "../data/rough-fit.ts";
import { pickAnchors, pickPinned } from "./defaults.ts";
import { namesIn } from "./recognise.ts";
import type { Config } from "./schema.ts";
import { findName, reportSetting, type SettingProblems } from "./setting-problems.ts";

type Scale = Settings["scale"];

/** Where anchors that nobody set are placed. */
const LOW_VALUE = 100;
const SPAN = 50;

function resolveAnchors(
  given: Config["scale"],
  dataset: Dataset | null,
  cells: readonly Cell[],
  findings: SettingProblems,
): Pick<Scale, "low" | "high"> {
  const { models } = namesIn(cells);
  const faultsBefore = findings.problems.length;

  function resolveAnchor(end: "low" | "high", value: number): Anchor {
    const own = given[end];
    if (own) return { model: findName(findings, ["scale", end], "anchor model", own.model, models), value: own.value };
    const usual = dataset?.scale[end];
    if (!usual) {
      const model = pickAnchors(cells)[end];
      findings.notices.push(`No ${end} anchor was set, so the index is fixed at ${value} for ${model}.`);
      return { model, value };
    }
    if (!models.has(usual.model)) {
      const advice = `Restore its scores (it needs input.minBenchmarks of them), or set scale.${end} to { model, value } in the config.`;
      findings.problems.push({
        message: `The data have no anchor model "${usual.model}", which fixes the index at ${usual.value}.`,
        hint: [advice, didYouMean(usual.model, models)].filter(Boolean).join(" "),
      });
    }
    return usual;
  }

  const low = resolveAnchor("low", given.high ? given.high.value - SPAN : LOW_VALUE);
  const high = resolveAnchor("high", low.value + SPAN);
  if (findings.problems.length > faultsBefore) return { low, high };
  if (low.model === high.model) {
    reportSetting(
      findings,
      ["scale"],
      `both anchors are "${low.model}".`,
      "Set scale.low and scale.high to two models.",
    );
  } else if (low.value >= high.value) {
    reportSetting(
      findings,
      ["scale"],
      `the low anchor's value (${low.value}) must be below the high one's (${high.value}).`,
    );
  } else if (given.low || given.high) {
    const { abilities } = roughFit(cells);
    if ((abilities.get(low.model) ?? 0) > (abilities.get(high.model) ?? 0)) {
      findings.notices.push(
        `The low anchor, ${low.model}, seems to score better than the high one, ${high.model}. If so, the index runs backwards.`,
      );
    }
  }
  return { low, high };
}

export function resolveScale(
  given: Config["scale"],
  dataset: Dataset | null,
  cells: readonly Cell[],
  findings: SettingProblems,
): Scale {
  const { benchmarks } = namesIn(cells);
  const fallbacks = { ...dataset?.scale.fallbacks };
  for (const use of ["leaveOneOut", "objections"] as const) {
    const name = given.fallbacks?.[use];
    if (name) fallbacks[use] = findName(findings, ["scale", "fallbacks", use], "benchmark", name, benchmarks);
  }

  function choosePinned(): string {
    if (given.pinned) return findName(findings, ["scale", "pinned"], "benchmark", given.pinned, benchmarks);
    const usual = dataset?.scale.pinned;
    if (usual && benchmarks.has(usual)) return usual;
    const picked =
      [fallbacks.leaveOneOut, fallbacks.objections].find((name) => name && benchmarks.has(name)) ?? pickPinned(cells);
    const why = usual ? `The data have no ${usual}` : "No benchmark was pinned";
    findings.notices.push(`${why}, so the slope of ${picked} is fixed at 1.`);
    return picked;
  }

  const unit = given.unit ?? dataset?.scale.unit ?? "index";
  const anchors = resolveAnchors(given, dataset, cells, findings);
  const arbitrary = !dataset && !(given.low && given.high);
  return { unit, ...anchors, ...(arbitrary && { arbitrary }), pinned: choosePinned(), fallbacks };
}
