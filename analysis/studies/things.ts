import {
  defineStudy,
  type Fit,
  fitsOf,
  groupBy,
  hasData,
  indexOf,
  indexScale,
  mergedLabs,
  modelDates,
  NO_LAB,
  parameters,
  postCells,
  type Row,
  range,
  type StudyContext,
  unitOf,
  withDefaults,
} from "eci-report/study";

/** What the study returns: the labs that have a page. */
export type LabsWithPages = string[];

export default defineStudy({
  id: "things",
  title: "Each model, lab and benchmark",
  prefixes: ["things"],
  requires: [],
  run(context): LabsWithPages {
    const { base } = fitsOf(context);
    const record = (name: string, rows: Row[]): Row[] => {
      const marked = markPages(rows, withDefaults(context.settings).thingPages);
      context.table(`things.${name}`, marked);
      context.value(`things.count.${name}`, rows.length, { unit: "count", label: `Number of ${name}` });
      const pages = marked.filter(({ page }) => page);
      context.value(`things.pages.${name}`, pages.length, {
        unit: "count",
        label: `Number of ${name} that have a page`,
      });
      return pages;
    };
    record("models", modelRows(base));
    record("benchmarks", benchmarkRows(base));
    context.table("things.cells", cellRows(context, base), { cellLevel: true });
    return record("labs", labRows(base)).map(({ lab }) => String(lab));
  },
});

/** Those with most scores get a page. The rows come in the order of their names, which decides ties. */
function markPages(rows: Row[], most: number): Row[] {
  const chosen = new Set(rows.toSorted((a, b) => Number(b.cells) - Number(a.cells)).slice(0, most));
  return rows.map((row) => ({ ...row, page: chosen.has(row) }));
}

function tally(owners: Int32Array, count: number): number[] {
  const cells = Array<number>(count).fill(0);
  for (const owner of owners) cells[owner]++;
  return cells;
}

function knownLabs({ design }: Fit): (string | null)[] {
  return mergedLabs(design.panel).map((lab) => (lab === NO_LAB ? null : lab));
}

function modelRows(base: Fit): Row[] {
  const { panel } = base.design;
  const [labs, dates, index] = [knownLabs(base), modelDates(panel), indexOf(base)];
  const cells = tally(panel.model, panel.models.length);
  return panel.models.map((model, i) => ({
    ...{ model, lab: labs[i], date: dates[i] || null },
    ...{ index: index[i], cells: cells[i] },
  }));
}

function labRows(base: Fit): Row[] {
  const { panel } = base.design;
  const [labs, index] = [knownLabs(base), indexOf(base)];
  const cells = tally(panel.model, panel.models.length);
  const byLab = groupBy(range(labs.length), (i) => labs[i] ?? NO_LAB);
  const names = [...byLab.keys()].filter((lab) => lab !== NO_LAB).sort();
  return names.map((lab) => {
    const own = (byLab.get(lab) as number[]).toSorted((a, b) => index[b] - index[a]);
    const aliases = [...new Set(own.map((i) => panel.labs[i]))].filter((name) => name !== lab).sort();
    return {
      ...{ lab, aliases: aliases.map((name) => `“${name}”`).join(" and ") || null, models: own.length },
      ...{ cells: own.reduce((total, i) => total + cells[i], 0), best: panel.models[own[0]], index: index[own[0]] },
    };
  });
}

function benchmarkRows(base: Fit): Row[] {
  const { panel } = base.design;
  const [difficulty, slope] = [parameters(base, "difficulty").map(indexScale(base)), parameters(base, "slope")];
  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const cells = tally(panel.benchmark, panel.benchmarks.length);
  return panel.benchmarks.map((benchmark, j) => {
    // In log-odds for one index point. At its middle a logistic curve rises by a quarter of that.
    const rate = slope[j] / unitOf(base);
    const date = released.get(benchmark) || null;
    return { benchmark, date, difficulty: difficulty[j], rate, steepness: 25 * rate, cells: cells[j] };
  });
}

function cellRows(context: StudyContext, base: Fit): Row[] {
  const { panel } = base.design;
  const [labs, index] = [knownLabs(base), indexOf(base)];
  const post = hasData(context, "dates") ? postCells(panel) : undefined;
  return panel.cells.map(({ model, benchmark, score, sourceKind }, cell) => ({
    ...{ model, lab: labs[panel.model[cell]], benchmark, index: index[panel.model[cell]] },
    ...{ score, predicted: base.fitted[cell], difference: 100 * (score - base.fitted[cell]) },
    ...{ side: post ? (post[cell] ? "post" : "pre") : null, source: sourceKind },
  }));
}
