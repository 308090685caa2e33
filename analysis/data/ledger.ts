import type { Snapshot } from "../core/cells.ts";
import type { Problem } from "../core/errors.ts";
import { distinct } from "../core/groups.ts";
import { someOf } from "../core/words.ts";
import type { InputSettings } from "./options.ts";
import { type Columns, readTable, type Table, type TableOptions, type TableSource } from "./table/read.ts";
import { quote } from "./table/text.ts";

/** Why a row can be left out, in the order in which the rules apply. The keys are parts of result keys. */
const REASONS = {
  "no-model": "The row names no model",
  "no-score": "The row has no score",
  "not-a-number": "The score is not a number",
  "unlisted-model": "The model version is not in the list of models, or has no model name there",
  excluded: "The settings exclude the model, its lab or the benchmark",
  "no-scale": "The benchmark has no scale, baseline or ceiling to rescale the score by",
  "out-of-range": "The score is far outside its scale",
  "no-date": "The model has no release date",
  "too-early": "The model was released before the earliest date allowed",
  superseded: "The model has a score on the benchmark's successor",
  "few-benchmarks": "The model has scores on too few benchmarks",
  "few-mid-range": "The model has too few scores from 0.1 to 0.9",
  "few-models": "The benchmark has scores of too few models",
  "no-benchmark-date": "The benchmark has no release date",
  unconnected: "The model shares no benchmark with the largest group of models",
};

export type Reason = keyof typeof REASONS;

/** The account of one load: how many rows came in, which were left out, and what was wrong or worth knowing. */
export class Ledger {
  rowsRead = 0;
  readonly problems: Problem[] = [];
  readonly notices: string[] = [];
  readonly settings: InputSettings;
  readonly seen = { models: new Set<string>(), benchmarks: new Set<string>(), labs: new Set<string>() };
  readonly renamed = { models: new Set<string>(), benchmarks: new Set<string>() };
  private readonly drops = new Map<Reason, number>();

  constructor(settings: InputSettings) {
    this.settings = settings;
  }

  /** Reads a table under the settings' conventions and limits, and takes over its problems. */
  read<const C extends Columns>(file: TableSource, columns: C, subject: TableOptions<C>["subject"]): Table<C> {
    const { dateOrder, decimalMark, limits } = this.settings;
    const table = readTable(file, columns, {
      subject,
      dateOrder,
      decimalMark,
      settings: { dateOrder: "input.dateOrder", decimalMark: "input.decimalMark" },
      limit: {
        rows: limits.rows - this.rowsRead,
        hint: `The limit is ${limits.rows} rows; input.limits.rows raises it.`,
      },
    });
    for (const problem of table.problems) this.problems.push(problem);
    this.noteNames("These lines hold no row and were ignored", table.remarks);
    return table;
  }

  /** Whether the settings leave a row out. It also notes the row's names, to tell later which settings match none. */
  excludes({ model, benchmark, lab }: { model: string; benchmark: string; lab: string }): boolean {
    this.seen.models.add(model);
    this.seen.benchmarks.add(benchmark);
    this.seen.labs.add(lab);
    const { models, benchmarks, labs } = this.settings.exclude;
    return models.includes(model) || benchmarks.includes(benchmark) || labs.includes(lab);
  }

  /** The rows that pass a test. The others are counted under the reason. */
  keep<Row>(rows: readonly Row[], reason: Reason, test: (row: Row) => boolean): Row[] {
    return rows.filter((row) => {
      const passes = test(row);
      if (!passes) this.drops.set(reason, (this.drops.get(reason) ?? 0) + 1);
      return passes;
    });
  }

  /** A notice that ends in a list of names, unless there are none. */
  noteNames(opening: string, names: Iterable<string>): void {
    const list = distinct(names);
    if (list.length > 0) this.notices.push(`${opening}: ${someOf(list.map(quote), 25)}.`);
  }

  dropped(): Snapshot["dropped"] {
    return (Object.keys(REASONS) as Reason[])
      .map((reason) => ({ reason, description: REASONS[reason], rows: this.drops.get(reason) ?? 0 }))
      .filter(({ rows }) => rows > 0);
  }
}
