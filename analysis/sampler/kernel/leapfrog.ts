// AssemblyScript. Hamiltonian dynamics with unit mass. A state is a position, a momentum and a gradient, each of
// `size` bytes, one after another.
import { addProduct, all, sub, total } from "./lanes";

/** The first half of a leapfrog step: half a kick, then the move. */
export function drift(from: usize, to: usize, size: usize, step: f32): void {
  const whole = all(step);
  const half = all(step / 2);
  for (let k: usize = 0; k < size; k += 16) {
    const momentum = addProduct(v128.load(from + size + k), half, v128.load(from + 2 * size + k));
    v128.store(to + size + k, momentum);
    v128.store(to + k, addProduct(v128.load(from + k), whole, momentum));
  }
}

/** The second half, once the gradient is known. Returns the kinetic energy. */
export function kick(state: usize, size: usize, step: f32): f32 {
  const half = all(step / 2);
  let squares = all(0);
  for (let at = state + size, end = at + size; at < end; at += 16) {
    const momentum = addProduct(v128.load(at), half, v128.load(at + size));
    v128.store(at, momentum);
    squares = addProduct(squares, momentum, momentum);
  }
  return total(squares) / 2;
}

/** Whether going on from either end would bring two states closer. */
export function hasTurned(earlier: usize, later: usize, size: usize): bool {
  let first = all(0);
  let last = first;
  for (let k: usize = 0; k < size; k += 16) {
    const span = sub(v128.load(later + k), v128.load(earlier + k));
    first = addProduct(first, span, v128.load(earlier + size + k));
    last = addProduct(last, span, v128.load(later + size + k));
  }
  return total(first) <= 0 || total(last) <= 0;
}
