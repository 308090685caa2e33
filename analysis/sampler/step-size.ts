import type { Nuts } from "./nuts.ts";

/** The constants of Hoffman and Gelman (2014), but for a firmer pull toward the guess, which is a good one here. */
const SHRINKAGE = 0.2;
const DELAY = 10;
const FORGETTING = 0.75;

/** Runs some transitions, and returns the step size that meets a mean acceptance, by Nesterov's dual averaging. */
export function tuneStepSize(
  chain: Nuts,
  options: { guess: number; acceptance: number; transitions: number },
  visit: (transition: number) => void = () => {},
): number {
  const centre = Math.log(options.guess);
  let [shortfall, current, average] = [0, centre, centre];
  for (let count = 1; count <= options.transitions; count++) {
    const { acceptance } = chain.transition(Math.exp(current));
    shortfall += (options.acceptance - acceptance - shortfall) / (count + DELAY);
    current = centre - (Math.sqrt(count) * shortfall) / SHRINKAGE;
    average += (current - average) * count ** -FORGETTING;
    visit(count);
  }
  return Math.exp(average);
}
