import { isReportError, type Problem, ReportError } from "../../core/errors.ts";
import { compareText } from "../../core/names.ts";

const MOST_PER_COLUMN = 50;

/**
 * Throws all the problems as one error, in the order of their lines. A fault that runs down a whole column is cut
 * short and gives its hint once, so that it does not bury the others.
 */
export function throwProblems(problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  const sorted = problems.toSorted((a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0));
  const columns = new Map<string, { first: Problem; count: number; hint?: string }>();
  const shown: Problem[] = [];
  for (const problem of sorted) {
    const key = JSON.stringify([problem.file, problem.column]);
    const column = columns.get(key) ?? { first: problem, count: 0 };
    columns.set(key, column);
    if (++column.count > MOST_PER_COLUMN) continue;
    shown.push(problem.hint === column.hint ? { ...problem, hint: undefined } : problem);
    column.hint = problem.hint;
  }
  for (const { first, count } of columns.values()) {
    const more = count - MOST_PER_COLUMN;
    if (more > 0) shown.push({ file: first.file, column: first.column, message: `And ${more} more here.` });
  }
  throw new ReportError(shown);
}

/** Runs a step whose failure should not hide the faults that later steps would find. */
export function gather<Result>(problems: Problem[], step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (!isReportError(error)) throw error;
    problems.push(...error.problems);
    return undefined;
  }
}
