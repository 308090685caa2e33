import {
  byStructure,
  type Contrast,
  contrastOf,
  type Fit,
  isFitError,
  isUnavailable,
  type Panel,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
} from "eci-report/study";

/** One specification under one structure: its estimates, or why it has none. */
export type Outcome = (Contrast & { extra: Row }) | { reason: string };

/** One specification under both structures. It is plain data, so a task may return it. */
export interface Refit extends Record<Structure, Outcome> {
  /** Its part of the result keys. It may hold dots. */
  variant: string;
  /** Its name for readers. */
  label: string;
  /** The size of what was fitted, and how that departs from the usual; null where nothing could be. */
  data: { cells: number; models: number; benchmarks: number; remark: string | null } | null;
}

// Programs written against this path find these two here.
export { byStructure, STRUCTURE_NAMES };

/** What `compute` gives, or why the data or the solver cannot give it. */
export function orReason<T>(compute: () => T): T | { reason: string } {
  try {
    return compute();
  } catch (error) {
    if (isUnavailable(error)) return { reason: error.message };
    if (isFitError(error)) return { reason: error.problems[0].message };
    throw error;
  }
}

function describeData({ size, models, benchmarks, pinned, disconnected, settings }: Panel): Refit["data"] {
  const remarks = [
    pinned !== settings.scale.pinned && `${pinned} is pinned`,
    disconnected > 0 && `${disconnected} unconnected ${disconnected === 1 ? "cell" : "cells"} dropped`,
  ];
  const remark = remarks.filter(Boolean).join("; ") || null;
  return { cells: size, models: models.length, benchmarks: benchmarks.length, remark };
}

/**
 * Fits one specification under both structures. Take any subset inside `fitUnder`: one that loses an anchor, the focus
 * lab or its connectedness then gives a reason in place of estimates. `extraOf` reads further columns off each fit.
 */
export function refitBoth(
  variant: string,
  label: string,
  fitUnder: (structure: Structure) => Fit,
  extraOf: (fit: Fit) => Row = () => ({}),
): Refit {
  let data: Refit["data"] = null;
  const outcomes = byStructure((structure) =>
    orReason(() => {
      const fit = fitUnder(structure);
      data ??= describeData(fit.design.panel);
      return { ...contrastOf(fit), extra: extraOf(fit) };
    }),
  );
  return { variant, label, data, ...outcomes };
}

/** The estimates under one structure, if there are any. */
export function estimatesOf(refit: Refit, structure: Structure): (Contrast & { extra: Row }) | null {
  const outcome = refit[structure];
  return "reason" in outcome ? null : outcome;
}

function columnsOf(refit: Refit, structure: Structure): Row {
  const { contrast, focus, extra = {} } = estimatesOf(refit, structure) ?? {};
  const columns = {
    se: contrast?.se,
    clustered_se: contrast?.clusteredSe,
    z: contrast?.z,
    focus: focus?.value,
    focus_se: focus?.se,
    ...extra,
  };
  const named = Object.entries(columns).map(([name, value]) => [`${structure}_${name}`, value ?? null]);
  return { [structure]: contrast?.value ?? null, ...Object.fromEntries(named) };
}

/** One row a specification. All rows have the same columns, null where a fit is missing; `note` then says why. */
export function refitRows(refits: readonly Refit[]): Row[] {
  const rows = refits.map((refit): Row => {
    const { variant, label, data } = refit;
    const reasons = STRUCTURES.flatMap((structure) => ("reason" in refit[structure] ? refit[structure].reason : []));
    return {
      ...{ variant, label, cells: null, models: null, benchmarks: null, remark: null, ...data },
      ...columnsOf(refit, "plain"),
      ...columnsOf(refit, "drift"),
      note: reasons[0] ?? null,
    };
  });
  const blank = Object.fromEntries(rows.flatMap((row) => Object.keys(row).map((column) => [column, null])));
  return rows.map((row) => ({ ...blank, ...row }));
}

/** The same rows, one for each structure, with `contrast`, `se`, `z` and so on: for tables with many columns. */
export function rowsByStructure(rows: readonly Row[]): Row[] {
  return STRUCTURES.flatMap((structure) =>
    rows.map((row) => {
      const shared = Object.entries(row).filter(([column]) => !STRUCTURES.includes(column.split("_")[0] as Structure));
      const own = Object.entries(row)
        .filter(([column]) => column.startsWith(`${structure}_`))
        .map(([column, value]) => [column.slice(structure.length + 1), value]);
      return {
        structure: STRUCTURE_NAMES[structure],
        ...Object.fromEntries([...shared, ["contrast", row[structure]], ...own]),
        note: row[structure] === null ? row.note : null,
      };
    }),
  );
}

/** Records `PREFIX.VARIANT.STRUCTURE.contrast`, `.contrast.z` and `.focus`, or the reason, and returns the table's rows. */
export function recordRefits(context: StudyContext, prefix: string, refits: readonly Refit[]): Row[] {
  for (const refit of refits) {
    for (const structure of STRUCTURES) {
      const [key, outcome] = [`${prefix}.${refit.variant}.${structure}`, refit[structure]];
      if ("reason" in outcome) {
        context.unavailable(key, outcome.reason);
        continue;
      }
      const where = `${refit.label}; ${STRUCTURE_NAMES[structure].toLowerCase()}`;
      context.value(`${key}.contrast`, outcome.contrast, { unit: "index", label: `The contrast (${where})` });
      context.value(`${key}.contrast.z`, outcome.contrast.z, { unit: "z", label: `The contrast's z (${where})` });
      context.value(`${key}.focus`, outcome.focus, { unit: "index", label: `The focus lab's step (${where})` });
    }
  }
  return refitRows(refits);
}

/** Records the least and the greatest of some figures as `KEY.min` and `KEY.max`. */
export function recordSpan(
  context: StudyContext,
  key: string,
  figures: readonly { value: number; se?: number; mcse?: number }[],
  { unit, label }: NonNullable<Parameters<StudyContext["value"]>[2]>,
): void {
  const sorted = figures.toSorted((a, b) => a.value - b.value);
  context.value(`${key}.min`, sorted[0], { unit, label: `The smallest ${label}` });
  context.value(`${key}.max`, sorted[sorted.length - 1], { unit, label: `The largest ${label}` });
}

/**
 * What a verdict on several specifications rests on, over both structures: `KEY.contrast.min`, `KEY.contrast.max`,
 * `KEY.z.min` and `KEY.z.max`. If none could be fitted, `KEY` is unavailable. `which` ends the labels: "with a donut".
 */
export function recordRange(context: StudyContext, key: string, which: string, refits: readonly Refit[]): void {
  const contrasts = refits.flatMap((refit) => STRUCTURES.flatMap((s) => estimatesOf(refit, s)?.contrast ?? []));
  if (contrasts.length === 0) {
    context.unavailable(key, "None of these specifications can be fitted to the data.");
    return;
  }
  const zs = contrasts.map(({ z }) => ({ value: z }));
  recordSpan(context, `${key}.contrast`, contrasts, { unit: "index", label: `contrast ${which}` });
  recordSpan(context, `${key}.z`, zs, { unit: "z", label: `z of the contrast ${which}` });
}
