import { Unavailable } from "../../core/errors.ts";
import { mean, standardDeviation } from "../../core/statistics.ts";
import { anchorsOf, type Panel } from "../panel.ts";

/** For each draw, index = origin + unit × capability. */
export interface DrawScale {
  origins: Float64Array;
  units: Float64Array;
  /** Whether the anchors have their values in every draw, and not just on average. */
  anchored: boolean;
}

/** Anchors fewer standard deviations apart than this come so close in some draws that no mean of the index is stable. */
const LEAST_SEPARATION = 4;

/** The mean and standard deviation of each draw's capabilities. */
function momentsByDraw(capabilities: Float32Array[]): [means: Float64Array, spreads: Float64Array] {
  const [sums, squares] = [0, 1].map(() => new Float64Array(capabilities[0].length));
  for (const series of capabilities) {
    for (let draw = 0; draw < series.length; draw++) {
      sums[draw] += series[draw];
      squares[draw] += series[draw] * series[draw];
    }
  }
  const means = sums.map((total) => total / capabilities.length);
  return [means, squares.map((total, draw) => Math.sqrt(total / capabilities.length - means[draw] ** 2))];
}

/**
 * Each draw is mapped so that the anchors have their values. Anchors that nobody chose, or that the data barely tell
 * apart, would pass their own noise to every interval. Then all models' mean and spread are held instead.
 */
export function scaleOfDraws(panel: Panel, capabilities: Float32Array[]): DrawScale {
  const { low, high, arbitrary } = panel.settings.scale;
  const [lows, highs] = anchorsOf(panel).map((model) => capabilities[model]);
  const gaps = Float64Array.from(highs, (value, draw) => value - lows[draw]);
  if (!(mean(gaps) > 0)) {
    throw new Unavailable(
      `In the leaderboard's fit, ${high.model} does not come out above ${low.model}, so that fit has no scale.`,
    );
  }
  if (!arbitrary && mean(gaps) > LEAST_SEPARATION * standardDeviation(gaps)) {
    const units = gaps.map((gap) => (high.value - low.value) / gap);
    return { units, origins: units.map((unit, draw) => low.value - unit * lows[draw]), anchored: true };
  }
  const [means, spreads] = momentsByDraw(capabilities);
  const [lowAt, highAt] = [lows, highs].map((own) =>
    mean(means.map((centre, draw) => (own[draw] - centre) / spreads[draw])),
  );
  const stretch = (high.value - low.value) / (highAt - lowAt);
  const units = spreads.map((spread) => stretch / spread);
  return {
    units,
    origins: units.map((unit, draw) => low.value - stretch * lowAt - unit * means[draw]),
    anchored: false,
  };
}

/** Turns draws of a capability or a difficulty into the index, in place. */
export function rescale(series: Float32Array, { origins, units }: DrawScale): Float32Array {
  for (let draw = 0; draw < series.length; draw++) series[draw] = origins[draw] + units[draw] * series[draw];
  return series;
}
