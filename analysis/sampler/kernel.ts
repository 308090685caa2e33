import { SAMPLER_BASE64 } from "../engine/kernel.generated.ts";

/** A byte offset in a kernel's memory. */
type Address = number;

/** The functions of `kernel/`, which documents them. Flags cross the boundary as 0 and 1. */
interface Routines {
  memory: WebAssembly.Memory;
  heapBase(): Address;
  drift(from: Address, to: Address, size: number, step: number): void;
  kick(state: Address, size: number, step: number): number;
  hasTurned(earlier: Address, later: Address, size: number): number;
  logDensity(x: Address, gradient: Address): number;
  pushForward(z: Address, x: Address): void;
  pullBack(gradient: Address, out: Address): void;
}

export interface Kernel<Name extends string> {
  routines: Routines;
  arrays: Record<Name, Float32Array>;
}

const PAGE = 65_536;
/** Vector loops may read and write this many numbers past the end of an array. */
const OVERRUN = 16;

let compiled: WebAssembly.Module | undefined;

export function roundUp(count: number, multiple: number): number {
  return Math.ceil(count / multiple) * multiple;
}

/**
 * A kernel with a memory of its own, which holds arrays of the given lengths. The sizes and addresses in
 * `kernel/state.ts` are set from `sizes` and from the arrays of the same name.
 */
export function createKernel<Name extends string>(
  lengths: Record<Name, number>,
  sizes: Record<string, number> = {},
): Kernel<Name> {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(SAMPLER_BASE64), (character) => character.charCodeAt(0)));
  const { exports } = new WebAssembly.Instance(compiled);
  const routines = exports as unknown as Routines;
  let end = roundUp(routines.heapBase(), 64);
  const addresses = Object.entries<number>(lengths).map(([name, length]): [string, Address] => {
    const address = end;
    end += 4 * roundUp(length + OVERRUN, 16);
    return [name, address];
  });
  const missing = end - routines.memory.buffer.byteLength;
  if (missing > 0) routines.memory.grow(Math.ceil(missing / PAGE));
  for (const [name, value] of [...addresses, ...Object.entries(sizes)]) {
    if (name in exports) (exports[name] as WebAssembly.Global).value = value;
  }
  const { buffer } = routines.memory;
  const arrays = addresses.map(([name, address]) => [name, new Float32Array(buffer, address, lengths[name as Name])]);
  return { routines, arrays: Object.fromEntries(arrays) };
}
