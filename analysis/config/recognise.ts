import type { Cell } from "../core/cells.ts";
import type { Dataset } from "../data/dataset.ts";

export interface Names {
  models: Set<string>;
  benchmarks: Set<string>;
  /** Absent while a table is still being read. */
  labs?: Set<string>;
}

export function namesIn(cells: readonly Cell[]): Required<Names> {
  const all = (field: "model" | "benchmark" | "lab"): Set<string> => new Set(cells.map((cell) => cell[field]));
  return { models: all("model"), benchmarks: all("benchmark"), labs: all("lab") };
}

/**
 * Whether data are a data set's own: it knows most of their benchmarks, and two of its three landmarks are there.
 * Asking for all three would turn a snapshot that lost one anchor into a stranger, and rescale it without an error.
 * But data without either anchor name their models in some other way, and the data set's facts would not fit them.
 */
export function recognises(dataset: Dataset, { models, benchmarks, labs }: Names): boolean {
  const known = [...benchmarks].filter((name) => Object.hasOwn(dataset.benchmarks, name));
  const landmarks = [
    !labs || (dataset.labs.merge?.[dataset.focus] ?? [dataset.focus]).some((lab) => labs.has(lab)),
    benchmarks.has(dataset.scale.pinned),
    models.has(dataset.scale.low.model) && models.has(dataset.scale.high.model),
  ];
  const hasAnchor = !labs || models.has(dataset.scale.low.model) || models.has(dataset.scale.high.model);
  return hasAnchor && known.length > benchmarks.size / 2 && landmarks.filter(Boolean).length >= 2;
}
