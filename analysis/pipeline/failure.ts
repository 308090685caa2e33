import {
  FitError,
  isFitError,
  isReportError,
  isUnavailable,
  type Problem,
  ReportError,
  Unavailable,
} from "../core/errors.ts";

/** An error as plain data. Passing between threads would otherwise lose its class and its problems. */
export interface Failure {
  kind: "fit" | "report" | "unavailable" | "fault";
  name: string;
  message: string;
  stack?: string;
  problems: Problem[];
}

export function toFailure(thrown: unknown): Failure {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack } = error;
  if (isReportError(error)) {
    return { kind: isFitError(error) ? "fit" : "report", name, message, stack, problems: error.problems };
  }
  return { kind: isUnavailable(error) ? "unavailable" : "fault", name, message, stack, problems: [] };
}

export function fromFailure({ kind, name, message, stack, problems }: Failure): Error {
  const revive = {
    fit: () => new FitError(problems),
    report: () => new ReportError(problems),
    unavailable: () => new Unavailable(message),
    fault: () => Object.assign(new Error(message), { name }),
  };
  return Object.assign(revive[kind](), { stack });
}
