import {
  cellsByModel,
  type Draws,
  type Estimate,
  mean,
  type Registration,
  resampleCounts,
  residuals,
  standardDeviation,
  sum,
  Unavailable,
} from "eci-report/study";
import type { Cohort } from "./replication.ts";

/** With fewer models in a group, a bootstrap over them understates the error too much to take a side. */
const FEWEST_TO_JUDGE = 5;

export interface Reading {
  /** In percentage points. The error is null where a group has a single model. */
  difference: { value: number; se: number | null };
  models: { focus: number; others: number };
  favours: "tuning" | "weakness" | "neither yet";
}

function judge({ value, se }: Estimate): Reading["favours"] {
  if (Math.abs(value) < 1.96 * se) return "neither yet";
  return value > 0 ? "tuning" : "weakness";
}

/**
 * New models' residuals on the benchmarks of the freeze's year, the focus lab's less the other labs'. Those benchmarks
 * were recent and public when the models were made: tuning predicts a lead on them, and a weakness a lag.
 * `streams` gives the draws of each resample of one group's models.
 */
export function readingOf(registration: Registration, cohort: Cohort, streams: (group: string) => Draws[]): Reading {
  const { panel, base } = cohort;
  const frozen = registration.snapshot.date;
  const newYear = `${frozen.slice(0, 4)}-01-01`;
  const [errors, lists] = [residuals(base), cellsByModel(panel)];
  const released = (cell: number): string => panel.cells[cell].benchmarkDate;

  const [focus, others] = (["focus", "others"] as const).map((group) => {
    const members = cohort[group].flatMap((model) => {
      const recent = lists[model].filter((cell) => released(cell) >= newYear && released(cell) <= frozen);
      // Without older scores, the model's capability would absorb the whole of its lead or lag.
      if (recent.length === 0 || !lists[model].some((cell) => released(cell) < newYear)) return [];
      return { key: panel.modelKeys[model], residual: 100 * mean(recent.map((cell) => errors[cell])) };
    });
    if (members.length === 0) {
      const whose = group === "focus" ? registration.focus : "another lab";
      throw new Unavailable(`No new model of ${whose} has scores on both recent and older benchmarks yet.`);
    }
    const keys = members.map(({ key }) => key);
    const resampled = streams(group).map((random) => {
      const copies = resampleCounts(random, keys);
      return sum(members.map(({ residual }, index) => copies[index] * residual)) / members.length;
    });
    return { count: members.length, mean: mean(members.map(({ residual }) => residual)), resampled };
  });

  const value = focus.mean - others.mean;
  const se = standardDeviation(focus.resampled.map((own, draw) => own - others.resampled[draw]));
  const fewest = Math.min(focus.count, others.count);
  return {
    difference: { value, se: fewest > 1 && se > 0 ? se : null },
    models: { focus: focus.count, others: others.count },
    favours: fewest >= FEWEST_TO_JUDGE ? judge({ value, se }) : "neither yet",
  };
}
