import { inspect } from "node:util";
import { describeProblem, isReportError } from "./errors.ts";

const PROBLEMS_SHOWN = 100;

const FREE_SPACE = "Free some space and run it again. The last good output is untouched.";
const CHECK_RIGHTS = "Check its permissions, or choose another place.";

/** Failures of the system that are no fault of the program, each with what to do. */
const SYSTEM_FAILURES: Record<string, [message: string, hint: string]> = {
  ENOSPC: ["The disk is full.", FREE_SPACE],
  EDQUOT: ["The disk quota is used up.", FREE_SPACE],
  EFBIG: ["A file would be larger than this system allows.", "Raise the limit. The last good output is untouched."],
  EACCES: ["Permission denied.", CHECK_RIGHTS],
  EPERM: ["Permission denied.", CHECK_RIGHTS],
  EROFS: ["The file system is read-only.", "Choose another place."],
  EBUSY: ["It is in use, or is a mount point.", "Close what is using it, or choose a folder inside it."],
  ENOTDIR: ["Part of this path is a file, not a folder.", "Check the path."],
  ELOOP: ["Its links go round in a circle.", "Check the path."],
  EADDRINUSE: ["The port is in use.", "Choose another with --port."],
};

/** What the terminal shows for an error. Only a fault in the program gets a stack trace. */
export function describeFailure(error: unknown): string {
  if (isReportError(error)) {
    const { problems } = error;
    const lines = problems.slice(0, PROBLEMS_SHOWN).map((problem) => `error: ${describeProblem(problem)}`);
    if (problems.length > PROBLEMS_SHOWN) lines.push(`${problems.length} problems, of which these are the first.`);
    else if (problems.length > 1) lines.push(`${problems.length} problems.`);
    return lines.join("\n");
  }
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    const { code = "", path, dest } = cause as NodeJS.ErrnoException & { dest?: string };
    if (!Object.hasOwn(SYSTEM_FAILURES, code)) continue;
    const [message, hint] = SYSTEM_FAILURES[code];
    return `error: ${describeProblem({ file: code === "EACCES" ? path : (dest ?? path), message, hint })}`;
  }
  return inspect(error);
}
