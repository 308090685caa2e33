import { Unavailable } from "../../core/errors.ts";
import { dot, sumsBy } from "../../core/statistics.ts";
import type { Combination } from "../../engine/design.ts";
import { Information } from "../../engine/information.ts";
import { parameters } from "../../engine/solve.ts";
import { type Fit, rss, unitOf } from "../fit.ts";
import { termOf } from "../models.ts";
import { pick } from "../terms.ts";

export type Cluster = "model" | "benchmark" | "cell";

export interface Estimate {
  value: number;
  se: number;
}

/** One coefficient in index points. Its `se` is the larger of the other two. */
export interface Effect extends Estimate {
  label: string;
  modelSe: number;
  clusteredSe: number;
}

/**
 * A fit's uncertainty, with H = J'J + Λ. Estimates and errors are in index points, and treat the unit as known.
 * Each part is computed when first asked for: a clustered error alone is about half the work of a model-based one.
 */
export class Covariance {
  private readonly fit: Fit;
  /** H⁻¹ itself, in raw units. */
  readonly information: Information;

  constructor(fit: Fit) {
    this.fit = fit;
    this.information = new Information(fit);
  }

  get edf(): number {
    return this.information.edf;
  }

  /** The residual variance: the sum of squares over the cells less the edf. A likelihood has none, so it is 1. */
  get variance(): number {
    const { design, weights } = this.fit;
    if (design.loss === "beta") return 1;
    if (design.variance !== undefined) return design.variance;
    const freedom = (weights ? Array.from(weights).filter(Boolean).length : design.panel.size) - this.edf;
    if (freedom < 1) throw new Unavailable("The model has as many parameters as there are cells, so it has no errors.");
    return rss(this.fit) / freedom;
  }

  value(combination: Combination): number {
    let sum = 0;
    for (const [term, weights] of Object.entries(combination)) {
      const values = parameters(this.fit, term);
      for (let i = 0; i < values.length; i++) sum += weights[i] * values[i];
    }
    return unitOf(this.fit) * sum;
  }

  /** The model-based covariance matrix of some combinations. */
  matrix(combinations: readonly Combination[]): number[][] {
    const scale = this.variance * unitOf(this.fit) ** 2;
    return combinations.map((row) => {
      const response = this.information.respond(row);
      return combinations.map((column) => scale * response.covarianceWith(column));
    });
  }

  /** The same for all of one term's parameters. */
  termMatrix(term: string): number[][] {
    const scale = this.variance * unitOf(this.fit) ** 2;
    return this.information.block(term).map((row) => row.map((entry) => scale * entry));
  }

  modelSe(combination: Combination): number {
    return Math.sqrt(Math.max(this.matrix([combination])[0][0], 0));
  }

  /** The sandwich error, with no small-sample factor. */
  clusteredSe(combination: Combination, by: Cluster = "model"): number {
    const { panel } = this.fit.design;
    const influence = this.information.respond(combination).influence();
    const sums = by === "cell" ? influence : sumsBy(influence, panel[by], panel[`${by}s`].length);
    return unitOf(this.fit) * Math.sqrt(dot(sums, sums));
  }

  /** Clustered by model and by benchmark at once (Cameron, Gelbach and Miller 2011), floored at 0. */
  twoWaySe(combination: Combination): number {
    const square = (by: Cluster): number => this.clusteredSe(combination, by) ** 2;
    return Math.sqrt(Math.max(square("model") + square("benchmark") - square("cell"), 0));
  }

  effect(combination: Combination, label = ""): Effect {
    const [modelSe, clusteredSe] = [this.modelSe(combination), this.clusteredSe(combination)];
    return { label, value: this.value(combination), se: Math.max(modelSe, clusteredSe), modelSe, clusteredSe };
  }
}

const covariances = new WeakMap<Fit, Covariance>();

export function covarianceOf(fit: Fit): Covariance {
  const covariance = covariances.get(fit) ?? new Covariance(fit);
  covariances.set(fit, covariance);
  return covariance;
}

/** The combination that is one labelled parameter of a term, or null if the term has no such label. */
export function selector(fit: Fit, term: string, label: string): Combination | null {
  const found = termOf(fit.design, term);
  return found.labels.includes(label) ? { [term]: pick(found, found.labels.indexOf(label)) } : null;
}

/** Every coefficient of a term, in index points. */
export function effectsOf(fit: Fit, term: string): Effect[] {
  const found = termOf(fit.design, term);
  return found.labels.map((label, index) => covarianceOf(fit).effect({ [term]: pick(found, index) }, label));
}
