import type { Layout } from "./layout.ts";

/**
 * A penalty on the sum of the slopes sets the scale of a model that pins none. It is stiff, and reciprocal coordinates
 * bend it. So each step is followed by a stretch of the abilities, which leaves the fitted scores as they are and puts
 * the sum where a straight step would have. Returns what does that to `trial`, for a design with such a gauge.
 */
export function slopeGaugeOf({
  design: { terms, constants, penalties = [] },
  positions,
}: Layout): ((trial: Float64Array, from: Float64Array, step: Float64Array) => void) | null {
  const slope = terms.find(({ slot }) => slot === "slope");
  const abilities = terms.filter(({ slot }) => slot === "ability");
  const constant = constants?.slope;
  if (!slope || typeof constant !== "number") return null;
  if ([slope, ...abilities].some(({ bounds, pinned }) => bounds || pinned)) return null;
  const weights = penalties.find(({ combination }) => slope.name in combination)?.combination[slope.name];
  if (!weights || Array.from(weights).some((weight) => weight !== weights[0])) return null;

  const slopes = positions[slope.name];
  return (trial, from, step) => {
    let [straight, bent] = [0, 0];
    for (let j = 0; j < slopes.length; j++) {
      straight += constant + from[slopes[j]] + step[slopes[j]];
      bent += constant + trial[slopes[j]];
    }
    const stretch = bent / straight;
    for (let j = 0; j < slopes.length; j++) trial[slopes[j]] = (constant + trial[slopes[j]]) / stretch - constant;
    for (const { name } of abilities) {
      for (let i = 0, own = positions[name]; i < own.length; i++) trial[own[i]] *= stretch;
    }
  };
}
