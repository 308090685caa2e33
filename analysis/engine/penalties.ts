import type { Combination, Design, Term } from "./design.ts";
import type { Placement } from "./placement.ts";

/** A linear combination of the parameter vector. */
export interface SparseVector {
  positions: number[];
  weights: number[];
}

export interface PlacedPenalty extends SparseVector {
  /** A number, or the term whose ridge it is. */
  weight: number | Term;
  target: number;
  /** Whether it touches a per-model block, and so cannot simply be added to the dense matrix. */
  crossesBlocks: boolean;
}

/** Its positions are in order. */
export function sparseVector({ positions }: Placement, combination: Combination): SparseVector {
  const entries: [position: number, weight: number][] = [];
  for (const [name, weights] of Object.entries(combination)) {
    if (positions[name]?.length !== weights.length) throw new Error(`no term of ${weights.length} named ${name}`);
    for (let i = 0; i < weights.length; i++) if (weights[i] !== 0) entries.push([positions[name][i], weights[i]]);
  }
  entries.sort((a, b) => a[0] - b[0]);
  return { positions: entries.map((entry) => entry[0]), weights: entries.map((entry) => entry[1]) };
}

export function sparseDot({ positions, weights }: SparseVector, x: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < positions.length; i++) sum += weights[i] * x[positions[i]];
  return sum;
}

/** A chain's ridge falls on what each parameter adds to the one before it. */
function chainLinks(term: Term, { positions }: Placement): SparseVector[] {
  if (!term.chain) return [];
  const [{ previous, correlation }, own] = [term.chain, positions[term.name]];
  return Array.from(own, (position, i) => {
    if (previous[i] < 0) return { positions: [position], weights: [1] };
    const [earlier, scale] = [own[previous[i]], 1 / Math.sqrt(1 - correlation[i] ** 2)];
    return earlier < position
      ? { positions: [earlier, position], weights: [-scale * correlation[i], scale] }
      : { positions: [position, earlier], weights: [scale, -scale * correlation[i]] };
  });
}

export function placePenalties({ penalties = [], terms }: Design, placement: Placement): PlacedPenalty[] {
  const place = ({ positions, weights }: SparseVector, weight: number | Term, target = 0): PlacedPenalty => {
    return { positions, weights, weight, target, crossesBlocks: positions[0] < placement.denseStart };
  };
  return [
    ...penalties.map(({ weight, combination, target }) => place(sparseVector(placement, combination), weight, target)),
    ...terms.flatMap((term) => chainLinks(term, placement).map((link) => place(link, term))),
  ];
}
