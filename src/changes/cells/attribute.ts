import { isDeepStrictEqual } from "node:util";
import type { Cell } from "../../../analysis/core/cells.ts";
import { isFitError, isUnavailable } from "../../../analysis/core/errors.ts";
import { groupBy } from "../../../analysis/core/groups.ts";
import { compareText } from "../../../analysis/core/names.ts";
import type { Settings } from "../../../analysis/core/settings.ts";
import { fitAffinities } from "../../../analysis/model/affinity/fit.ts";
import { estimate } from "../../../analysis/model/estimate.ts";
import type { Fit } from "../../../analysis/model/fit.ts";
import { mergedName } from "../../../analysis/model/groups.ts";
import { contrastOf } from "../../../analysis/model/inference/contrast.ts";
import { panelOf } from "../../../analysis/model/panel.ts";
import { headlineFit } from "../../../analysis/model/under-test.ts";
import type { Method } from "../estimates.ts";
import { applyChanges, axisOf, type CellChange, type ChangeKind, cellOf, KINDS } from "./changes.ts";

/** Changes of one kind that are made together. */
export interface Part {
  kind: ChangeKind;
  /** The models or benchmarks concerned: one, or all of its kind that have no part of their own. */
  names: string[];
  changes: CellChange[];
  /** How many of them are to cells of the focus lab. */
  ofFocus: number;
}

export interface State {
  cells: readonly Cell[];
  settings: Settings;
}

export interface Attribution {
  /** The contrast as this code fits each side. */
  ends: [number, number];
  /** Each part's share of the move between them, in the parts' order. With the next two, they add up to it. */
  moves: number[];
  settings: number;
  /** Affinities keep the old side's spreads on the way. This is what estimating them anew adds at the end. */
  spreads: number;
  /** Steps on the way at which there was no fit. What they would have shown falls to the next part. */
  unfitted: number;
}

/** Each part costs two fits, so a kind has at most this many of its own, whatever the size of the change. */
const MOST_PARTS = 30;

export function joinParts(parts: Part[]): Part {
  return {
    kind: parts[0].kind,
    names: parts.flatMap(({ names }) => names),
    changes: parts.flatMap(({ changes }) => changes),
    ofFocus: parts.reduce((sum, { ofFocus }) => sum + ofFocus, 0),
  };
}

/** The changes that touch most of the focus lab's cells come first, as the likeliest to move its contrast. */
export function divideChanges(changes: CellChange[], settings: Settings): Part[] {
  const isFocus = ({ model, lab }: Cell): boolean =>
    mergedName(Object.hasOwn(settings.labs.reassign, model) ? settings.labs.reassign[model] : lab, settings) ===
    settings.focus;
  const byKind = groupBy(changes, ({ kind }) => kind);
  return KINDS.flatMap((kind): Part[] => {
    const ranked = [...groupBy(byKind.get(kind) ?? [], (change) => cellOf(change)[axisOf(kind)])]
      .map(([name, own]): Part => {
        const ofFocus = own.filter(({ old, new: now }) => [old, now].some((cell) => cell && isFocus(cell))).length;
        return { kind, names: [name], changes: own, ofFocus };
      })
      .sort(
        (a, b) => b.ofFocus - a.ofFocus || b.changes.length - a.changes.length || compareText(a.names[0], b.names[0]),
      );
    return ranked.length > MOST_PARTS ? [...ranked.slice(0, MOST_PARTS), joinParts(ranked.slice(MOST_PARTS))] : ranked;
  });
}

function unlessUnfit<Result>(compute: () => Result): Result | undefined {
  try {
    return compute();
  } catch (error) {
    if (isUnavailable(error) || isFitError(error)) return undefined;
    throw error;
  }
}

/** The contrast in a fit of the steps, by one method. With affinities, it is at the spreads of `first`. */
function gaugeOf(method: Method, first: Fit): (fit: Fit) => number {
  if (method === "step") return (fit) => contrastOf(fit).contrast.value;
  const { spreads } = fitAffinities(first);
  return (fit) => contrastOf(fitAffinities(fit, { spreads }).fit).contrast.value;
}

/**
 * Splits the move in the contrast among the parts, by making the changes one at a time and refitting after each.
 * Changes interact, so a part's share is the mean of its move in one order and in the reverse order. That is its
 * Shapley value wherever changes interact only in pairs, at two fits a part. Null if a side cannot be fitted.
 */
export function attribute(before: State, after: State, parts: Part[], method: Method = "step"): Attribution | null {
  const ends = unlessUnfit(() => {
    const fits = [before, after].map(({ cells, settings }) => estimate(cells, settings).fit);
    const gauge = gaugeOf(method, fits[0]);
    const [first, last] = fits.map((fit) => ({ fit, value: gauge(fit) }));
    return { gauge, first, last, final: gaugeOf(method, last.fit)(last.fit) };
  });
  if (!ends) return null;
  const { gauge, first, last, final } = ends;
  const steps: (Part | "settings")[] = isDeepStrictEqual(before.settings, after.settings)
    ? parts
    : [...parts, "settings"];
  const all = parts.flatMap(({ changes }) => changes);
  const shares = new Map(steps.map((step) => [step, 0]));
  let unfitted = 0;

  for (const order of [steps, steps.toReversed()]) {
    let reached = first;
    const refit = (done: typeof steps): typeof reached => {
      if (done.length === steps.length) return last;
      const { settings } = done.includes("settings") ? after : before;
      const applied = new Set(done.flatMap((step) => (step === "settings" ? [] : step.changes)));
      const cells = applyChanges(before.cells, all, applied);
      const fit = headlineFit(
        panelOf(cells, settings, { fallback: settings.scale.fallbacks.leaveOneOut }),
        "plain",
        reached.fit,
      );
      return { fit, value: gauge(fit) };
    };
    for (const [index, step] of order.entries()) {
      const next = unlessUnfit(() => refit(order.slice(0, index + 1)));
      if (next) shares.set(step, (shares.get(step) ?? 0) + (next.value - reached.value) / 2);
      else unfitted++;
      reached = next ?? reached;
    }
  }
  return {
    ends: [first.value, final],
    moves: parts.map((part) => shares.get(part) ?? 0),
    settings: shares.get("settings") ?? 0,
    spreads: final - last.value,
    unfitted,
  };
}
