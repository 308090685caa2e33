import type { Node } from "mdast";
import { isReportError, type Problem } from "../../analysis/core/errors.ts";
import { compareText } from "../../analysis/core/names.ts";

/** Gathers the problems of all pages, so that one run lists them all. */
export class Faults {
  private readonly found = new Map<string, Problem>();

  add(problem: Problem): void {
    // A repeated claim repeats its faults.
    this.found.set(JSON.stringify([problem.file, problem.line, problem.message]), problem);
  }

  at(node: Node, message: string, hint?: string, linesDown = 0): void {
    const line = node.position && node.position.start.line + linesDown;
    this.add({ message, hint, file: node.data?.origin?.file, line });
  }

  /** Runs `work`. If it throws a `ReportError`, that is recorded at the node. */
  attempt<T>(node: Node, work: () => T, linesDown = 0): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!isReportError(error)) throw error;
      for (const { message, hint } of error.problems) this.at(node, message, hint, linesDown);
      return undefined;
    }
  }

  list(): Problem[] {
    return [...this.found.values()].sort(
      (a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0),
    );
  }
}

/** How many lines of a node's text lie above an offset in it. */
export function linesAbove(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length - 1;
}
