import { loadKernel, setKernelState } from "./kernel.ts";

const PAGE = 65536;
const CACHE_LINE = 64;

/** Hands out the kernel's memory from an address up. When the memory grows, the views made before die. */
export class Arena {
  private top: number;

  constructor(from = loadKernel().heapBase()) {
    this.top = from;
  }

  /** `name` is that of the address in `kernel/state.ts`, if it has one. */
  reserve(byteLength: number, name?: string): number {
    const { memory } = loadKernel();
    const address = Math.ceil(this.top / CACHE_LINE) * CACHE_LINE;
    this.top = address + byteLength;
    if (this.top > memory.buffer.byteLength) memory.grow(Math.ceil((this.top - memory.buffer.byteLength) / PAGE));
    if (name) setKernelState(name, address);
    return address;
  }

  reals(length: number, name?: string): Float64Array {
    const address = this.reserve(8 * length, name);
    return new Float64Array(loadKernel().memory.buffer, address, length);
  }

  wholes(length: number, name?: string): Int32Array {
    const address = this.reserve(4 * length, name);
    return new Int32Array(loadKernel().memory.buffer, address, length);
  }

  /** The memory after what has been handed out, for passing use. */
  rest(): Arena {
    return new Arena(this.top);
  }
}
