import { parameters } from "../analysis/engine/solve.ts";
import { draws, estimate, type Fit, mean, median, range, refit, wildScores } from "../analysis/study/index.ts";
import { generateSample, settingsFor } from "../src/index.ts";
import type { PeerTiming } from "./peers.ts";
import { PlainProblem } from "./plain-solver.ts";
import { SIZES } from "./samples.ts";

function samples(parent: Fit, count: number): Float64Array[] {
  return range(count).map((replicate) => wildScores(parent, draws(1, "bench", replicate)));
}

/** Warm wild-bootstrap refits to a gradient of 1e-6. As in the baselines, drawing the scores is not timed. */
export function timeRefits(parent: Fit, count: number): PeerTiming {
  const drawn = samples(parent, count);
  const began = performance.now();
  const iterations = drawn.map((scores) => refit(parent, { scores }).iterations);
  return {
    objective: parent.objective,
    refitMs: (performance.now() - began) / count,
    refitIterations: mean(iterations),
  };
}

/** The time of a refit on the built-in sample with ten times the models, over that at its usual size. */
export function growth(): number {
  const parents = SIZES.map((models) => {
    const { snapshot, dataset } = generateSample({ models });
    return estimate(snapshot.cells, settingsFor(snapshot, { datasets: [dataset] }), { structure: "drift" }).fit;
  });
  return median(range(5).map(() => timeRefits(parents[1], 20).refitMs / timeRefits(parents[0], 200).refitMs));
}

/** For each replicate, the engine's objective minus the plain solver's from the same start. */
export function differencesFromPlain(parent: Fit, count: number): number[] {
  const start = parent.design.terms.flatMap(({ name }) => [...parameters(parent, name)]);
  return samples(parent, count).map(
    (scores) => refit(parent, { scores }).objective - new PlainProblem(parent.design, scores).minimise(start, 1e-8),
  );
}
