import { compileFunction } from "node:vm";

/** What a bundle is called in a stack trace. */
export const BUNDLE_NAME = "study-bundle";

/** Runs a bundle and returns its default export. Unlike an imported module, it is freed once let go. */
export function evaluateBundle(code: string): unknown {
  const module = { exports: {} as { default?: unknown } };
  compileFunction(code, ["module"], { filename: BUNDLE_NAME })(module);
  return module.exports.default;
}
