import type { Quantity } from "./bayesian.ts";

/** The draws that are stored for each kind of quantity. The n-th of each comes from the same point of the posterior. */
export const STORED = { index: 1000, difficulty: 250, slope: 250, noise: 250 };

export type Kind = keyof typeof STORED;

/** A row of the table `index.draws`: draws as 16-bit steps from `least` to `most`, low byte first, in Base64. */
export type StoredDraws = { quantity: Kind; name: string; least: number; most: number; draws: string };

const STEPS = 0xffff;

/** Draws spread evenly over a run, in an order in which the first quarter is spread evenly too. */
export function thin(draws: Float32Array, count: number = STORED.index): Float32Array {
  const quarter = STORED.index / 4;
  return Float32Array.from({ length: count }, (_, k) => {
    const place = 4 * (k % quarter) + Math.floor(k / quarter);
    return draws[Math.floor((place * draws.length) / STORED.index)];
  });
}

export function storeDraws(quantity: Kind, name: string, { draws }: Pick<Quantity, "draws">): StoredDraws {
  const kept = thin(draws, STORED[quantity]);
  const [least, most] = [Math.min(...kept), Math.max(...kept)];
  const steps = Array.from(kept, (value) => Math.round((STEPS * (value - least)) / (most - least || 1)));
  const text = steps.map((step) => String.fromCharCode(step & 0xff, step >> 8)).join("");
  return { quantity, name, least, most, draws: btoa(text) };
}

export function readDraws({ least, most, draws }: StoredDraws): Float64Array {
  const text = atob(draws);
  const step = (k: number): number => text.charCodeAt(2 * k) + (text.charCodeAt(2 * k + 1) << 8);
  return Float64Array.from({ length: text.length / 2 }, (_, k) => least + ((most - least) * step(k)) / STEPS);
}
