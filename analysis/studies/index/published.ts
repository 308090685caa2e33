import { median, type PublishedScore, quantile, type StudyContext, Unavailable } from "eci-report/study";
import type { Interval } from "../../model/index/interval.ts";

export type Method = "bayesian" | "least-squares";

const FEWEST_MODELS = 3;
/** Beyond this share of the distance between the anchors, a median difference is no rounding or sampling error. */
const AGREEMENT = 0.01;

/**
 * Compares the published index with our fit by the method that made it. A file does not name its method, but its values
 * do: the two methods lie far further apart than either does from a refit. Both distances are recorded.
 */
export function compareWithPublished(
  { snapshot, settings, value }: StudyContext,
  models: readonly string[],
  fits: Partial<Record<Method, Interval[]>>,
): void {
  const positions = new Map(models.map((model, position) => [model, position]));
  const shared = snapshot.published.filter(({ model }) => positions.has(model));
  if (new Set(shared.map(({ eci }) => eci)).size < FEWEST_MODELS) {
    throw new Unavailable("The input carries no published index to compare with.");
  }
  const distances = (fit: Interval[], ours: keyof Interval, theirs: "eci" | "low" | "high"): number[] =>
    shared.flatMap((row: PublishedScore) => {
      const published = row[theirs];
      return published === null ? [] : [Math.abs(fit[positions.get(row.model) as number][ours] - published)];
    });
  const [nearest, other] = Object.entries(fits)
    .map(([method, fit]) => ({ method, fit, distance: median(distances(fit, "value", "eci")) }))
    .sort((a, b) => a.distance - b.distance);

  value("index.published.method", nearest.method, { label: "The method whose fit lies nearer to the published index" });
  const { low, high } = settings.scale;
  value("index.published.agrees", nearest.distance <= AGREEMENT * (high.value - low.value), {
    label: "Whether the published index is close to our fit by that method",
  });
  value("index.published.models", shared.length, { unit: "count", label: "Models with a published index" });
  if (other) {
    const label = "Median distance of the published index from our fit by the other method";
    value("index.published.other_median", other.distance, { unit: "index", label });
  }
  for (const [prefix, ours, theirs, what] of [
    ["index.published", "value", "eci", "index"],
    ["index.published.low", "low", "low", "intervals' lower ends"],
    ["index.published.high", "high", "high", "intervals' upper ends"],
  ] as const) {
    const own = distances(nearest.fit, ours, theirs);
    if (own.length === 0) continue;
    for (const [name, share, words] of [
      ["median", 0.5, "Median distance"],
      ["p90", 0.9, "90th percentile of the distance"],
      ["max", 1, "Largest distance"],
    ] as const) {
      const label = `${words} from the published ${what}, by the same method`;
      value(`${prefix}.${name}`, quantile(own, share), { unit: "index", label });
    }
  }
}
