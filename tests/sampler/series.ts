import { draws } from "../../analysis/core/random.ts";

/** Four autoregressive chains, each with its own shift and scale, passed through `shape`. */
function chains(name, length, correlation, { shift = 0, stretch = 0, shape = (x) => x } = {}) {
  const random = draws(1, name);
  const values = [];
  for (let chain = 0; chain < 4; chain++) {
    for (let k = 0, x = random.normal(chain, length); k < length; k++) {
      x = correlation * x + Math.sqrt(1 - correlation ** 2) * random.normal(chain, k);
      values.push(shape(chain * shift + (1 + chain * stretch) * x));
    }
  }
  return Float32Array.from(values);
}

export const SERIES = {
  independent: chains("independent", 500, 0),
  sticky: chains("sticky", 1000, 0.95),
  antithetic: chains("antithetic", 400, -0.5),
  apart: chains("apart", 200, 0.3, { shift: 0.6 }),
  "unequal spreads": chains("unequal", 300, 0.2, { stretch: 1 }),
  "heavy tails": chains("heavy", 600, 0.6, { shape: (x) => Math.sinh(3 * x) }),
  ties: chains("ties", 250, 0.5, { shape: (x) => Math.round(2 * x) }),
};
