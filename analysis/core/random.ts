import { hashText, mixBits } from "./names.ts";

/**
 * A stream of draws addressed by name instead of by position. `key` is the `hashText` of what the draw is for
 * (a model, a cell), and `turn` tells several draws for one key apart. Adding a model leaves the others' draws alone.
 */
export interface Draws {
  /** Strictly between 0 and 1. */
  uniform(key: number, turn?: number): number;
  normal(key: number, turn?: number): number;
  sign(key: number): 1 | -1;
}

export function draws(seed: number, ...names: (string | number)[]): Draws {
  const path = JSON.stringify([seed, ...names]);
  // Two words of state, so that streams do not collide among the millions that an analysis could open.
  const [first, second] = [hashText(path), hashText(`${path}'`)];
  const uniform = (key: number, turn = 0): number =>
    (mixBits(mixBits(mixBits(key ^ first) + Math.imul(turn, 0x9e3779b9)) ^ second) + 0.5) / 2 ** 32;
  return {
    uniform,
    // Box and Muller's transform, on turns that `uniform` callers do not use.
    normal: (key, turn = 0) =>
      Math.sqrt(-2 * Math.log(uniform(key, -1 - 2 * turn))) * Math.cos(2 * Math.PI * uniform(key, -2 - 2 * turn)),
    sign: (key) => (uniform(key) < 0.5 ? -1 : 1),
  };
}

/**
 * How often each key comes up in `keys.length` draws with replacement. Each key has its own Poisson process and the
 * earliest arrivals are taken, which is exactly multinomial; one more key changes only the last few arrivals.
 */
export function resampleCounts(random: Draws, keys: ArrayLike<number>): Int32Array {
  const counts = new Int32Array(keys.length);
  const next = Float64Array.from(keys, (key) => -Math.log(random.uniform(key)));
  const arrivals: { time: number; index: number }[] = [];
  for (let horizon = 1; arrivals.length < keys.length; horizon += 0.125) {
    for (let index = 0; index < keys.length; index++) {
      while (next[index] < horizon) {
        arrivals.push({ time: next[index], index });
        next[index] -= Math.log(random.uniform(keys[index], ++counts[index]));
      }
    }
  }
  for (const { index } of arrivals.sort((a, b) => a.time - b.time).slice(keys.length)) counts[index]--;
  return counts;
}

/**
 * A uniform permutation of the positions of `keys`. It is a Fisher-Yates shuffle in which each key picks its partner
 * by the lowest draw for the pair, so one more key disturbs only a few positions.
 */
export function permutation(random: Draws, keys: ArrayLike<number>): Int32Array {
  const order = Int32Array.from(keys, (_, index) => index);
  for (let i = 1; i < keys.length; i++) {
    let partner = i;
    let lowest = Number.POSITIVE_INFINITY;
    for (let j = 0; j <= i; j++) {
      const draw = random.uniform(keys[i], keys[j]);
      if (draw < lowest) [partner, lowest] = [j, draw];
    }
    [order[i], order[partner]] = [order[partner], order[i]];
  }
  return order;
}
