import {
  byStructure,
  defineStudy,
  effectsOf,
  type Fit,
  indexOf,
  logistic,
  logit,
  mean,
  median,
  mergedLabs,
  modelDates,
  parameters,
  predictWith,
  range,
  STRUCTURE_NAMES,
  STRUCTURES,
  type StudyContext,
  termOf,
  Unavailable,
} from "eci-report/study";
import { type Headline, headlineOf } from "../steps/headline.ts";
import { cellLabs } from "../variants/lab-terms.ts";

const focusAt = ({ design }: Fit): number => termOf(design, "step").labels.indexOf(design.panel.settings.focus);

/** What the focus lab's step adds to the fitted score of each of its post cells, in percentage points. */
function scoreGains(fit: Fit): number[] {
  const { panel } = fit.design;
  const labs = cellLabs(panel);
  const without = predictWith(fit, { step: parameters(fit, "step").with(focusAt(fit), 0) });
  return range(panel.size)
    .filter((cell) => labs[cell] === panel.settings.focus && panel.gap[cell] > 0)
    .map((cell) => 100 * (fit.fitted[cell] - without[cell]));
}

function recordScorePoints(context: StudyContext, headline: Headline): void {
  for (const structure of STRUCTURES) {
    const gains = scoreGains(headline[structure]);
    const largest = gains.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    for (const [name, gain] of Object.entries({ mean: mean(gains), median: median(gains), largest })) {
      const label = `The ${name} change that the step makes to a post score (${STRUCTURE_NAMES[structure].toLowerCase()})`;
      context.value(`objection.size.score.${structure}.${name}`, gain, { unit: "score", label });
    }
  }
}

function recordHalfWidths(context: StudyContext, { panel }: Headline): void {
  const models = new Set(panel.models);
  // An anchor's index is fixed by definition, so its interval has no width.
  const widths = context.snapshot.published.flatMap(({ model, low, high }) =>
    models.has(model) && low !== null && high !== null && high > low ? (high - low) / 2 : [],
  );
  if (widths.length === 0) throw new Unavailable("These data come without published intervals for the index.");
  for (const [name, width] of Object.entries({ mean: mean(widths), median: median(widths) })) {
    const label = `The ${name} half-width of the published intervals`;
    context.value(`objection.size.half_width.${name}`, width, { unit: "index", label });
  }
}

/** How far each lab's models move on the index once the steps are fitted, each fit on its own scale. */
function recordMovement(context: StudyContext, { panel, base, plain }: Headline): void {
  const [labs, before, after] = [mergedLabs(panel), indexOf(base), indexOf(plain)];
  const rows = effectsOf(plain, "step").map(({ label: lab, value: step, se }) => {
    const moves = range(labs.length).flatMap((model) => (labs[model] === lab ? after[model] - before[model] : []));
    return {
      lab,
      is_focus: lab === panel.settings.focus,
      models: moves.length,
      step,
      se,
      move: mean(moves),
      least: Math.min(...moves),
      most: Math.max(...moves),
    };
  });
  context.table("objection.size.movement", rows);
  const { move, least, most } = rows[focusAt(plain)];
  const others = range(labs.length).filter((model) => labs[model] !== panel.settings.focus);
  context.value("objection.size.move.others", mean(others.map((model) => after[model] - before[model])), {
    unit: "index",
    label: "The mean change in the index of all other models once steps are fitted",
  });
  for (const [name, figure] of Object.entries({ mean: move, lowest: least, highest: most })) {
    const label = `The ${name} change in the index of the focus lab's models once steps are fitted`;
    context.value(`objection.size.move.${name}`, figure, { unit: "index", label });
  }
}

/** Launch scores on benchmarks older than the model, with the step taken out. */
function recordLaunchScores(context: StudyContext, headline: Headline): void {
  const { panel } = headline;
  const { focus } = context.settings;
  const dates = modelDates(panel);
  const rows = (context.facts.launchScores ?? []).flatMap(({ lab, model, benchmark, score }) => {
    const released = panel.cells.find((cell) => cell.benchmark === benchmark)?.benchmarkDate;
    const launched = dates[panel.models.indexOf(model)];
    if (lab !== focus || !released || !launched || launched <= released) return [];
    const adjusted = byStructure((structure) => {
      const fit = headline[structure];
      const slope = parameters(fit, "slope")[panel.benchmarks.indexOf(benchmark)];
      return 100 * logistic(logit(score) - slope * parameters(fit, "step")[focusAt(fit)]);
    });
    return { model, benchmark, published: 100 * score, ...adjusted };
  });
  if (rows.length === 0) throw new Unavailable(`No launch scores are given for models of ${focus} in these data.`);
  context.table("objection.size.launch", rows);
}

export default defineStudy({
  id: "size",
  title: "Objection 14: the size of the step",
  prefixes: ["objection.size"],
  uses: ["facts"],
  async run(context) {
    const headline = headlineOf(context);
    recordScorePoints(context, headline);
    recordMovement(context, headline);
    await context.part("objection.size.half_width", () => recordHalfWidths(context, headline));
    await context.part("objection.size.launch", () => recordLaunchScores(context, headline));
  },
});
