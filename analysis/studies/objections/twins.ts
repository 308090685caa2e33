import {
  cellsByModel,
  type Draws,
  defineStudy,
  type Estimate,
  fitsOf,
  mean,
  mergedLabs,
  type Panel,
  type PublishedScore,
  type Row,
  range,
  resampleCounts,
  type StudyContext,
  standardDeviation,
  sum,
  Unavailable,
} from "eci-report/study";

const MOST_INDEX_GAP = 2;
const MONTHS_APART = [6, 9];
const MONTH = 30.44 * 86_400_000;

const TOO_FEW = {
  ...{ focus: null, focus_se: null, control: null, control_se: null },
  ...{ difference: null, difference_se: null, jackknife_se: null },
  note: "Too few models have a twin for this comparison.",
};

/** A model with a published index. `scores` are unclipped, in percentage points, by benchmark. */
interface Entrant {
  name: string;
  key: number;
  lab: string;
  date: string;
  index: number;
  scores: Map<string, { score: number; released: string }>;
}

interface Pair {
  focal: Entrant;
  twin: Entrant;
  /** The focal model's lead on each shared benchmark. */
  leads: { lead: number; released: string }[];
  /** Its mean lead on the benchmarks released before it, and on the rest. */
  older: number;
  newer: number;
}

function entrantsOf(panel: Panel, published: readonly PublishedScore[]): Entrant[] {
  const [indexes, labs] = [new Map(published.map(({ model, eci }) => [model, eci])), mergedLabs(panel)];
  return cellsByModel(panel).flatMap((positions, model) => {
    const [name, cells] = [panel.models[model], positions.map((cell) => panel.cells[cell])];
    const index = indexes.get(name);
    if (index === undefined) return [];
    const scores = cells.map(({ benchmark, benchmarkDate: released, score, results }) => {
      return [benchmark, { score: 100 * (results?.[0].score ?? score), released }] as const;
    });
    return {
      name,
      key: panel.modelKeys[model],
      lab: labs[model],
      date: cells[0].modelDate,
      index,
      scores: new Map(scores),
    };
  });
}

function meanLead(leads: Pair["leads"], holds: (released: string) => boolean): number | null {
  const chosen = leads.filter(({ released }) => holds(released));
  return chosen.length > 0 ? mean(chosen.map(({ lead }) => lead)) : null;
}

/** Every two twins, once with each as the focal model, if they share benchmarks on both sides of its release. */
function pairUp(entrants: Entrant[]): Pair[] {
  const months = entrants.map(({ date }) => Date.parse(date) / MONTH);
  return entrants.flatMap((focal, i) =>
    entrants.flatMap((twin, k) => {
      const apart = Math.abs(months[i] - months[k]);
      if (apart < MONTHS_APART[0] || apart > MONTHS_APART[1]) return [];
      if (focal.lab === twin.lab || Math.abs(focal.index - twin.index) > MOST_INDEX_GAP) return [];
      const leads = [...focal.scores].flatMap(([benchmark, { score, released }]) => {
        const other = twin.scores.get(benchmark);
        return other ? { lead: score - other.score, released } : [];
      });
      const older = meanLead(leads, (released) => released < focal.date);
      const newer = meanLead(leads, (released) => released >= focal.date);
      return older === null || newer === null ? [] : { focal, twin, leads, older, newer };
    }),
  );
}

const advantageOf = (pairs: Pair[]): number => mean(pairs.map(({ older, newer }) => older - newer));

/** The mean advantage, with its error over resamples of the focal models, each of which brings all its pairs. */
function summarise(pairs: Pair[], streams: Draws[]): Estimate {
  const focals = [...new Set(pairs.map(({ focal }) => focal))];
  const own = focals.map((model) => pairs.filter(({ focal }) => focal === model));
  const [keys, totals] = [focals.map(({ key }) => key), own.map((list) => list.length * advantageOf(list))];
  const draws = streams.map((random) => {
    const copies = Array.from(resampleCounts(random, keys));
    return sum(copies.map((n, i) => n * totals[i])) / sum(copies.map((n, i) => n * own[i].length));
  });
  return { value: advantageOf(pairs), se: standardDeviation(draws) };
}

/** Leaves out each model with every pair that it is in, in either role and either set, so that overlaps count. */
function jackknifeSe(own: Pair[], control: Pair[]): number | null {
  const models = new Set([...own, ...control].flatMap(({ focal, twin }) => [focal, twin]));
  const differences = [...models].map((model) => {
    const [a, b] = [own, control].map((pairs) => pairs.filter(({ focal, twin }) => focal !== model && twin !== model));
    return advantageOf(a) - advantageOf(b);
  });
  // One model that is in every pair of a set leaves nothing to average.
  if (differences.some(Number.isNaN)) return null;
  return (standardDeviation(differences) * (models.size - 1)) / Math.sqrt(models.size);
}

function compareSets(context: StudyContext, order: string, own: Pair[], control: Pair[]): Row {
  const jackknife = jackknifeSe(own, control);
  if (jackknife === null || [own, control].some((pairs) => new Set(pairs.map(({ focal }) => focal)).size < 2)) {
    throw new Unavailable(TOO_FEW.note);
  }
  const streams = (set: string): Draws[] =>
    range(context.replicates.resamples).map((r) => context.random(order, set, r));
  const [focus, others] = [summarise(own, streams("focus")), summarise(control, streams("control"))];
  const [value, se] = [focus.value - others.value, Math.hypot(focus.se, others.se)];
  const label = `The focus lab's advantage less the control's, where the focal model is the ${order} twin`;
  context.value(`objection.twins.${order}.difference`, value, { se, unit: "score", label });
  context.value(`objection.twins.${order}.jackknife`, value, {
    se: jackknife,
    unit: "score",
    label: `${label}, with a jackknife error over all models`,
  });
  return {
    ...{ focus: focus.value, focus_se: focus.se, control: others.value, control_se: others.se },
    ...{ difference: value, difference_se: se, jackknife_se: jackknife, note: null },
  };
}

function describePair({ focal, twin, leads, older, newer }: Pair): Row {
  const [first, second] = [focal.date, twin.date].sort();
  return {
    ...{ model: focal.name, twin: twin.name, order: focal.date > twin.date ? "Later twin" : "Earlier twin" },
    ...{ older, newer, before: meanLead(leads, (released) => released < first) },
    between: meanLead(leads, (released) => released >= first && released < second),
    after: meanLead(leads, (released) => released >= second),
  };
}

export default defineStudy({
  id: "twins",
  title: "Objection 11: equally able models released months apart",
  prefixes: ["objection.twins"],
  replicates: { resamples: 2000 },
  async run(context) {
    const { snapshot, settings } = context;
    if (snapshot.published.length === 0) {
      throw new Unavailable("Twins are matched on a published index, and these data come without one.");
    }
    const pairs = pairUp(entrantsOf(fitsOf({ snapshot, settings }).panel, snapshot.published));
    const own = pairs.filter(({ focal }) => focal.lab === settings.focus);
    const control = pairs.filter(({ focal, twin }) => focal.lab !== settings.focus && twin.lab !== settings.focus);
    if (own.length === 0) throw new Unavailable(`No model of ${settings.focus} has a twin from another lab.`);

    const rows: Row[] = [];
    for (const order of ["later", "earlier"]) {
      const inOrder = ({ focal, twin }: Pair): boolean => focal.date > twin.date === (order === "later");
      const [a, b] = [own.filter(inOrder), control.filter(inOrder)];
      const estimates = await context.part(`objection.twins.${order}`, () => compareSets(context, order, a, b));
      rows.push({ order: `The ${order} twin`, pairs: a.length, control_pairs: b.length, ...(estimates ?? TOO_FEW) });
    }
    context.value("objection.twins.count", own.length, { unit: "count", label: "Pairs with a model of the focus lab" });
    context.value("objection.twins.ahead", own.filter(({ older, newer }) => older > newer).length, {
      unit: "count",
      label: "Those in which its lead is larger on the older benchmarks",
    });
    context.table("objection.twins.sets", rows);
    context.table("objection.twins.pairs", own.map(describePair), { cellLevel: true });
  },
});
