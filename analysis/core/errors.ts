/** One fault in something a user wrote or supplied. */
export interface Problem {
  message: string;
  file?: string;
  line?: number;
  /** A column's name in a table, or its position in a text. */
  column?: string | number;
  /** What to do about it. */
  hint?: string;
}

export function describeProblem({ message, file, line, column, hint }: Problem): string {
  const position = [file, line, typeof column === "number" ? column : undefined].filter((part) => part !== undefined);
  const place = [position.join(":"), typeof column === "string" ? `column "${column}"` : ""].filter(Boolean).join(", ");
  return `${place ? `${place}: ` : ""}${message}${hint ? `\n  ${hint}` : ""}`;
}

/** An expected failure. The command line prints its problems without a stack trace and exits non-zero. */
export class ReportError extends Error {
  override readonly name = "ReportError";
  readonly problems: Problem[];

  constructor(problems: string | Problem | Problem[]) {
    const list = typeof problems === "string" ? [{ message: problems }] : [problems].flat();
    super(list.map(describeProblem).join("\n"));
    this.problems = list;
  }
}

/**
 * The data cannot support a computation: a subset lost an anchor, or the input has no raw rows.
 * The message is printed on the page, so write it as a whole sentence for a reader.
 */
export class Unavailable extends Error {
  override readonly name = "Unavailable";
}

/** By name, because each study's bundle carries its own copy of these classes. */
export function isReportError(error: unknown): error is ReportError {
  return error instanceof Error && error.name === "ReportError";
}

export function isUnavailable(error: unknown): error is Unavailable {
  return error instanceof Error && error.name === "Unavailable";
}

/** A fit that ended short of an optimum. It stops a build, unless it is one of a few among many replicates. */
export class FitError extends ReportError {
  readonly didNotConverge = true;
}

export function isFitError(error: unknown): error is FitError {
  return isReportError(error) && "didNotConverge" in error;
}
