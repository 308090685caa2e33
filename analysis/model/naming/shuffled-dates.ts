import { dot, invertSymmetric, sumsBy } from "../../core/statistics.ts";
import { parameters } from "../../engine/solve.ts";
import { Tangent } from "../../engine/tangent.ts";
import { type Fit, residuals } from "../fit.ts";
import { type Grouping, stepIndex, straddlers } from "../groups.ts";
import { contrastsOfSteps } from "../inference/contrast.ts";
import { covarianceOf } from "../inference/covariance.ts";
import { termOf } from "../models.ts";
import { byCell, yearsBetween } from "../panel.ts";

/** Who shares a step, and the gap beyond which a cell gets it. */
export interface Split {
  groups: Grouping;
  cutoff: number;
}

function markPost(
  post: Float64Array,
  modelTime: Float64Array,
  released: Float64Array,
  benchmark: Int32Array,
  cutoff: number,
): void {
  for (let cell = 0; cell < post.length; cell++)
    post[cell] = Number(modelTime[cell] - released[benchmark[cell]] > cutoff);
}

/**
 * Returns what gives each group's z for its contrast when benchmark j takes the date of benchmark `order[j]`. The scores
 * stay, and so does the drift's centred gap; only the steps' columns change. So on the model linearised at the fit, one
 * factorisation serves every order, and the true order gives the fit's own z.
 */
export function prepareRedating(
  fit: Fit,
  { groups, cutoff }: Split,
): (order: ArrayLike<number>) => Map<string, number> {
  const { panel } = fit.design;
  const tangent = new Tangent(fit, ["step"]);
  const [slopes, { variance }] = [parameters(fit, "slope"), covarianceOf(fit)];
  const entry = byCell(panel, (cell) => slopes[panel.benchmark[cell]] * fit.fitted[cell] * (1 - fit.fitted[cell]));
  const [errors, ofSteps] = [residuals(fit), tangent.unexplained(tangent.change(fit.x, "step"))];
  const pulls = byCell(panel, (cell) => entry[cell] * (fit.weights?.[cell] ?? 1) * (errors[cell] + ofSteps[cell]));

  const released = new Map(panel.cells.map((cell) => [cell.benchmark, cell.benchmarkDate]));
  const origin = panel.cells[0].modelDate;
  const modelTime = byCell(panel, (cell) => yearsBetween(origin, panel.cells[cell].modelDate));
  const benchmarkTime = panel.benchmarks.map((name) => yearsBetween(origin, released.get(name) as string));
  const { ridge } = termOf(fit.design, "step");

  const post = new Float64Array(panel.size);

  return (order) => {
    const dealt = benchmarkTime.map((_, j) => benchmarkTime[order[j]]);
    markPost(post, modelTime, new Float64Array(dealt), panel.benchmark, cutoff);
    const straddles = straddlers(panel, post);
    const labels = [...new Set(groups.filter((_, i) => straddles[i]))];
    if (labels.length < 2) return new Map();
    const index = stepIndex(panel, groups, labels, post);

    const information = tangent.informationOn({ count: labels.length, index, entry });
    const score = sumsBy(pulls, index, labels.length);
    for (const [column, row] of information.entries()) row[column] += ridge;
    const inverse = invertSymmetric(information);
    const steps = inverse.map((row) => dot(row, score));
    const { values, variances } = contrastsOfSteps(steps, inverse);
    return new Map(labels.map((label, g) => [label, values[g] / Math.sqrt(variance * variances[g])]));
  };
}
