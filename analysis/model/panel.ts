import type { Cell } from "../core/cells.ts";
import { Unavailable } from "../core/errors.ts";
import { compareText, hashText } from "../core/names.ts";
import type { Settings } from "../core/settings.ts";
import { countsBy } from "../core/statistics.ts";
import type { Grid } from "../engine/design.ts";

/** Scores are kept this far inside 0..1, which a logistic curve never reaches. */
export const SCORE_CLIP = [0.001, 0.999] as const;

const DAY = 86_400_000;
const DAYS_A_YEAR = 365.25;

/** The cells in columns, ready to fit. It is never changed: spread it to alter a column, or take a subset. */
export interface Panel extends Grid {
  settings: Settings;
  /** By cell. */
  cells: readonly Cell[];
  /** Keys for random draws. */
  cellKeys: Uint32Array;
  /** By model: the lab before merges, after reassignments. */
  labs: readonly string[];
  modelKeys: Uint32Array;
  /** By benchmark: its release as a fractional year. */
  benchmarkYears: Float64Array;
  benchmarkKeys: Uint32Array;
  /** The name of the benchmark whose slope is fixed. */
  pinned: string;
  /** How many cells a subset lost because nothing connects them to the anchors. */
  disconnected: number;
}

export function clipScore(score: number): number {
  return Math.min(Math.max(score, SCORE_CLIP[0]), SCORE_CLIP[1]);
}

export function yearsBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY) / DAYS_A_YEAR;
}

/** The year plus the days since its first, in years. */
export function fractionalYear(date: string): number {
  return Number(date.slice(0, 4)) + yearsBetween(`${date.slice(0, 4)}-01-01`, date);
}

export interface SubsetOptions {
  /** The benchmark to pin if the usual one is lost. Without it too, the one with most cells is pinned. */
  fallback?: string;
  /** Leaves out the models with fewer cells than this. */
  minBenchmarks?: number;
}

/** The panel of some cells, given in any order. Like a subset, it keeps what is connected to the anchors. */
export function panelOf(unsorted: readonly Cell[], settings: Settings, options: SubsetOptions = {}): Panel {
  const cells = unsorted.toSorted((a, b) => compareText(a.model, b.model) || compareText(a.benchmark, b.benchmark));
  const labs = new Map(cells.map(({ model, lab }) => [model, lab]));
  const released = new Map(cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const [models, benchmarks] = [[...labs.keys()], [...released.keys()].sort(compareText)];
  const [modelIndex, benchmarkIndex] = [models, benchmarks].map((names) => new Map(names.map((name, i) => [name, i])));
  const reassigned = new Map(Object.entries(settings.labs.reassign));
  const benchmark = Int32Array.from(cells, (cell) => benchmarkIndex.get(cell.benchmark) as number);
  const whole: Panel = {
    settings,
    cells,
    size: cells.length,
    models,
    benchmarks,
    model: Int32Array.from(cells, (cell) => modelIndex.get(cell.model) as number),
    benchmark,
    score: Float64Array.from(cells, (cell) => clipScore(cell.score)),
    gap: Float64Array.from(cells, (cell) => yearsBetween(cell.benchmarkDate, cell.modelDate)),
    cellKeys: Uint32Array.from(cells, (cell) => hashText(`${cell.model}\n${cell.benchmark}`)),
    labs: [...labs].map(([model, lab]) => reassigned.get(model) ?? lab),
    modelKeys: Uint32Array.from(models, hashText),
    benchmarkYears: Float64Array.from(benchmarks, (name) => fractionalYear(released.get(name) as string)),
    benchmarkKeys: Uint32Array.from(benchmarks, hashText),
    benchmarkOrder: byLastUse(cells, benchmark, benchmarks.length),
    pinned: settings.scale.pinned,
    disconnected: 0,
  };
  return subset(whole, () => true, options);
}

/** Benchmarks that fell out of use early share no model with late ones, which leaves zeros that the solver skips. */
function byLastUse(cells: readonly Cell[], benchmark: Int32Array, count: number): number[] {
  const last: string[] = new Array(count).fill("");
  for (const [k, { modelDate }] of cells.entries()) if (modelDate > last[benchmark[k]]) last[benchmark[k]] = modelDate;
  return [...last.keys()].sort((a, b) => compareText(last[a], last[b]) || a - b);
}

/** The positions of the two anchor models. Throws `Unavailable` if one is missing. */
export function anchorsOf({ models, settings }: Pick<Panel, "models" | "settings">): [low: number, high: number] {
  const [low, high] = [settings.scale.low, settings.scale.high].map(({ model }) => {
    if (!models.includes(model)) throw new Unavailable(`${model}, which anchors the scale, has no cells left.`);
    return models.indexOf(model);
  });
  return [low, high];
}

/** The cells of each model, as positions in the panel. */
export function cellsByModel({ models, model, size }: Panel): number[][] {
  const lists: number[][] = models.map(() => []);
  for (let cell = 0; cell < size; cell++) lists[model[cell]].push(cell);
  return lists;
}

/** The cells for whose position `keep` is true. Throws `Unavailable` if that loses an anchor or parts the two. */
export function subset(panel: Panel, keep: (cell: number) => boolean, options: SubsetOptions = {}): Panel {
  const lists = cellsByModel(panel).map((cells) => cells.filter((cell) => keep(cell)));
  const enough = lists.filter((cells) => cells.length >= (options.minBenchmarks ?? 1));
  return gather(panel, enough, options.fallback);
}

/** Each model as many times as `copies` says, every copy a model of its own under the same name. */
export function resampleModels(panel: Panel, copies: ArrayLike<number>, fallback?: string): Panel {
  const lists: number[][] = [];
  for (const [model, cells] of cellsByModel(panel).entries()) for (let i = 0; i < copies[model]; i++) lists.push(cells);
  return gather(panel, lists, fallback);
}

/** For each list of cells, a number that it shares with those to which a chain of benchmarks connects it. */
function componentsOf(lists: number[][], benchmark: Int32Array, benchmarkCount: number): number[] {
  const component = Int32Array.from({ length: benchmarkCount }, (_, j) => j);
  for (const cells of lists) {
    const own = component[benchmark[cells[0]]];
    for (let k = 1; k < cells.length; k++) {
      const other = component[benchmark[cells[k]]];
      if (other !== own) for (let j = 0; j < benchmarkCount; j++) if (component[j] === other) component[j] = own;
    }
  }
  return lists.map((cells) => component[benchmark[cells[0]]]);
}

/** The lists that benchmarks connect to the anchors. A fit of unconnected groups converges, but means nothing. */
function anchored(panel: Panel, lists: number[][]): number[][] {
  const components = componentsOf(lists, panel.benchmark, panel.benchmarks.length);
  const models = lists.map((cells) => panel.models[panel.model[cells[0]]]);
  const [low, high] = anchorsOf({ models, settings: panel.settings }).map((anchor) => components[anchor]);
  if (low !== high)
    throw new Unavailable("No chain of shared benchmarks connects the two models that anchor the scale.");
  return lists.filter((_, i) => components[i] === low);
}

/** The lists end to end, and the list that each entry comes from. */
function flatten(lists: number[][], size: number): [entries: Int32Array, owners: Int32Array] {
  const [entries, owners] = [new Int32Array(size), new Int32Array(size)];
  for (let i = 0, k = 0; i < lists.length; i++) {
    for (let at = 0; at < lists[i].length; at++, k++) {
      entries[k] = lists[i][at];
      owners[k] = i;
    }
  }
  return [entries, owners];
}

function take<Column extends Int32Array | Uint32Array | Float64Array>(column: Column, positions: Int32Array): Column {
  const taken = new (column.constructor as new (length: number) => Column)(positions.length);
  for (let k = 0; k < positions.length; k++) taken[k] = column[positions[k]];
  return taken;
}

function takeItems<Item>(items: readonly Item[], positions: Int32Array): Item[] {
  const taken: Item[] = [];
  for (let k = 0; k < positions.length; k++) taken.push(items[positions[k]]);
  return taken;
}

/** A new panel with one model for each list of cells. */
function gather(panel: Panel, candidates: number[][], fallback: string | undefined): Panel {
  const lists = anchored(panel, candidates);
  const count = (of: number[][]): number => of.reduce((sum, cells) => sum + cells.length, 0);
  const size = count(lists);
  const [cells, model] = flatten(lists, size);
  const earlier = take(panel.benchmark, cells);
  const uses = countsBy(earlier, panel.benchmarks.length);
  const kept = uses.map((_, j) => j).filter((j) => uses[j] > 0);
  const renumbered = uses.map((_, j) => kept.indexOf(j));
  const sources = new Int32Array(lists.map((list) => panel.model[list[0]]));
  const benchmarks = takeItems(panel.benchmarks, kept);
  const commonest = panel.benchmarks[uses.indexOf(uses.reduce((a, b) => Math.max(a, b)))];
  return {
    settings: panel.settings,
    size,
    cells: takeItems(panel.cells, cells),
    model,
    benchmark: take(renumbered, earlier),
    cellKeys: take(panel.cellKeys, cells),
    score: take(panel.score, cells),
    gap: take(panel.gap, cells),
    benchmarks,
    models: takeItems(panel.models, sources),
    labs: takeItems(panel.labs, sources),
    modelKeys: take(panel.modelKeys, sources),
    benchmarkYears: take(panel.benchmarkYears, kept),
    benchmarkKeys: take(panel.benchmarkKeys, kept),
    benchmarkOrder: Array.from(panel.benchmarkOrder, (j) => renumbered[j]).filter((j) => j >= 0),
    pinned: [panel.pinned, fallback].find((name) => name && benchmarks.includes(name)) ?? commonest,
    disconnected: panel.disconnected + count(candidates) - size,
  };
}

/** One number a cell. */
export function byCell(panel: Panel, compute: (cell: number) => number): Float64Array {
  const column = new Float64Array(panel.size);
  for (let cell = 0; cell < column.length; cell++) column[cell] = compute(cell);
  return column;
}
