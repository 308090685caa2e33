import { KERNEL_BASE64 } from "./kernel.generated.ts";

/** A byte offset in the kernel's memory. */
type Address = number;

/** The functions of `kernel/`, which documents them. Flags cross the boundary as 0 and 1. */
export interface Kernel {
  memory: WebAssembly.Memory;
  heapBase(): Address;
  toPlaces(out: Address, byCell: Address): void;
  toCells(out: Address, byPlace: Address): void;
  placeColumn(column: number, indices: Address, coefficients: Address, positions: Address): void;
  findPanels(scratch: Address): number;
  packRows(): number;
  evaluate(x: Address, gradient: Address): number;
  cellGradients(x: Address, direction: Address, out: Address): void;
  slotDerivatives(x: Address, out: Address): void;
  assemble(x: Address, exact: number): void;
  largestDiagonal(): number;
  factor(floor: number, mayBeRough: number): number;
  forward(x: Address): void;
  solve(x: Address, isRough: number): void;
  solveFrom(x: Address, first: number): void;
  followSlopes(x: Address, origin: Address, scale: number): void;
  multiplyGains(out: Address, vector: Address): void;
  inverseDiagonal(out: Address, scratch: Address, first: number): void;
  dot(a: Address, b: Address, length: number): number;
  addScaled(out: Address, a: Address, factor: number, b: Address, length: number): void;
  projectedGradient(x: Address, gradient: Address): number;
  moveWithin(out: Address, x: Address, step: Address, lower: Address, upper: Address): number;
}

let instance: WebAssembly.Exports | undefined;

function exported(): WebAssembly.Exports {
  if (!instance) {
    const binary = Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));
    instance = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports;
  }
  return instance;
}

export function loadKernel(): Kernel {
  return exported() as unknown as Kernel;
}

/** Sets one of the sizes or addresses in `kernel/state.ts`. */
export function setKernelState(name: string, value: number): void {
  (exported()[name] as WebAssembly.Global).value = value;
}
