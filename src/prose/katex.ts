import type { KatexOptions } from "katex";
import { ReportError } from "../../analysis/core/errors.ts";

/** The same for checking a formula and for setting it. KaTeX writes into `macros`, so each use gets its own. */
export function katexOptions(): Pick<KatexOptions, "macros" | "strict" | "trust"> {
  return { macros: { "\\const": "#1" }, strict: "ignore", trust };
}

/** KaTeX would print a command that it is told not to trust, in red. */
function trust({ command }: { command: string }): boolean {
  if (command === "\\htmlData") return true;
  throw new ReportError(`Cannot set the formula: ${command} is not supported.`);
}
