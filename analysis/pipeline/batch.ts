import type { Failure } from "./failure.ts";
import type { Worked } from "./messages.ts";
import type { Batch, ItemOutcome } from "./types.ts";

/** Long enough that messages cost nothing, and short enough that a worker is soon free for other things. */
const CHUNK_SECONDS = 0.08;

export interface Chunk {
  start: number;
  items: unknown[];
}

/** Hands out a batch's items in order, in chunks sized by how long the last ones took, and collects the outcomes. */
export class SharedBatch {
  readonly setup: Omit<Batch, "items">;
  private readonly items: unknown[];
  private readonly outcomes: ItemOutcome[];
  private next = 0;
  private chunksOut = 0;
  private chunkSize = 1;
  private stop?: { start: number; failure: Failure };

  constructor({ items, ...setup }: Batch) {
    this.setup = setup;
    this.items = items;
    this.outcomes = new Array(items.length);
  }

  get itemsLeft(): number {
    return this.stop ? 0 : this.items.length - this.next;
  }

  /** Chunks shrink toward the end, so that the threads finish together. */
  take(threads: number): Chunk {
    const start = this.next;
    this.next += Math.min(this.chunkSize, Math.ceil(this.itemsLeft / (2 * threads - 1)));
    this.chunksOut++;
    return { start, items: this.items.slice(start, this.next) };
  }

  /** Takes back a chunk. With the last one it returns the whole: every outcome, or the earliest item's error. */
  collect({ start, items }: Chunk, worked: Worked, secondsPerItem: number): Worked | undefined {
    this.chunksOut--;
    if ("outcomes" in worked) {
      for (const [offset, outcome] of worked.outcomes.entries()) this.outcomes[start + offset] = outcome;
      this.chunkSize = Math.max(1, Math.min(8 * items.length, Math.floor(CHUNK_SECONDS / secondsPerItem)));
    } else if (!this.stop || start < this.stop.start) {
      this.stop = { start, failure: worked.failure };
    }
    if (this.chunksOut > 0 || this.itemsLeft > 0) return undefined;
    return this.stop ? { failure: this.stop.failure } : { outcomes: this.outcomes };
  }
}
