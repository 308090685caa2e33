import jsep from "jsep";
import type { Scalar } from "../../analysis/artifacts/types.ts";
import { criticalZ } from "../../analysis/core/distributions.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { didYouMean } from "../../analysis/core/suggest.ts";
import { interval, type Quantity, reviveInfinity } from "./format.ts";

/** What the names in a test stand for. */
export interface Scope {
  /** Null for a field that is empty. */
  read(key: string): Quantity | null;
  has(key: string): boolean;
  holds(claim: string): boolean;
  /** The level of every test. */
  significance: number;
}

type Operand = Scalar | null;
type Evaluate = (scope: Scope) => Operand;

const TOKEN = /'[^']*'|"[^"]*"|\.?\d[\d.]*(?:e[+-]?\d+)?|([\p{L}_](?:[\p{L}\p{M}\p{N}_.-]|\[[^\]]*\])*)(\s*\()?/gu;

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};
const ORDER: Record<string, <T extends number | string>(a: T, b: T) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
const OF_NUMBERS: Record<string, (...numbers: number[]) => number> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  sqrt: Math.sqrt,
  round: Math.round,
};
const OF_KEY: Record<string, (quantity: Quantity) => number | undefined> = {
  se: ({ se }) => se,
  mcse: ({ mcse }) => mcse,
  z: ({ value, se }) => (se === undefined ? undefined : Number(value) / se),
  low: ({ value, se }) => (se === undefined ? undefined : interval(Number(value), se)[0]),
  high: ({ value, se }) => (se === undefined ? undefined : interval(Number(value), se)[1]),
  rangeLow: ({ range }) => range?.[0],
  rangeHigh: ({ range }) => range?.[1],
};
/** Each takes any number of estimates, z-values or p-values, and passes if all of them do. */
const SIGNIFICANT: Record<string, (z: number) => number> = { clear: Math.abs, positive: (z) => z, negative: (z) => -z };
const LITERALS = ["true", "false", "null"];
export const FUNCTIONS = [
  ...[OF_NUMBERS, OF_KEY, SIGNIFICANT].flatMap(Object.keys),
  ..."count length includes has holds".split(" "),
];

/** Rewrites a test's names. One that `replace` takes together with the list in its brackets goes with that list. */
export function replaceNames(test: string, replace: (name: string, list?: string) => string | undefined): string {
  let [done, from] = ["", 0];
  for (const { 0: token, 1: name, 2: call, index } of test.matchAll(TOKEN)) {
    if (!name || index < from) continue;
    const list = call && /^[^()]*(?=\))/.exec(test.slice(index + token.length))?.[0];
    const replaced = replace(name, call ? (list ?? "") : undefined);
    if (replaced === undefined) continue;
    done += test.slice(from, index) + replaced;
    from = index + token.length + (call ? (list?.length ?? -1) + 1 : 0);
  }
  return done + test.slice(from);
}

export function keysOf(test: string): string[] {
  return [...test.matchAll(TOKEN)].flatMap(([, name, call]) => (name && !call && !LITERALS.includes(name) ? name : []));
}

/** Checks a test's syntax, and returns the function that runs it. Nothing in a test can reach JavaScript. */
export function compileTest(source: string): (scope: Scope) => boolean {
  // Keys hold dots and hyphens, which the parser would read as operators, so it sees placeholders.
  const keys: string[] = [];
  const masked = source.replace(TOKEN, (token, name?: string, call?: string) =>
    !name || call || LITERALS.includes(name) ? token : `$${keys.push(name) - 1}`,
  );
  let evaluate: Evaluate;
  try {
    evaluate = compile(jsep(masked) as jsep.CoreExpression, keys);
  } catch (error) {
    const cause = error instanceof ReportError ? error.problems[0] : { message: describeSyntaxError(error) };
    throw new ReportError({ ...cause, message: `Cannot read the test "${source}". ${cause.message}` });
  }
  return (scope) => toFlag(evaluate(scope));
}

function describeSyntaxError(error: unknown): string {
  return `${(error as { description: string }).description.trim()}.`;
}

function compile(node: jsep.Expression, keys: string[]): Evaluate {
  const expression = node as jsep.CoreExpression;
  switch (expression.type) {
    case "Literal":
      return () => expression.value as Operand;
    case "Identifier": {
      const key = keyOf(expression, keys);
      return (scope) => reviveInfinity(scope.read(key)?.value ?? null);
    }
    case "UnaryExpression": {
      const operand = compile(expression.argument, keys);
      if (expression.operator === "!") return (scope) => !toFlag(operand(scope));
      if (expression.operator === "-") return (scope) => -toNumber(operand(scope));
      throw new ReportError(`Unknown operator ${expression.operator}.`);
    }
    case "BinaryExpression":
      return compileOperator(expression.operator, compile(expression.left, keys), compile(expression.right, keys));
    case "CallExpression":
      return compileCall(String(expression.callee.name), expression.arguments, keys);
    default:
      throw new ReportError("It must be one comparison, or several joined by && and ||.");
  }
}

function compileOperator(operator: string, left: Evaluate, right: Evaluate): Evaluate {
  if (operator === "&&") return (scope) => toFlag(left(scope)) && toFlag(right(scope));
  if (operator === "||") return (scope) => toFlag(left(scope)) || toFlag(right(scope));
  if (operator === "==") return (scope) => isEqual(left(scope), right(scope));
  if (operator === "!=") return (scope) => !isEqual(left(scope), right(scope));
  if (operator in ARITHMETIC) return (scope) => ARITHMETIC[operator](toNumber(left(scope)), toNumber(right(scope)));
  if (!(operator in ORDER)) throw new ReportError(`Unknown operator ${operator}.`);
  return (scope) => {
    const [a, b] = [left(scope), right(scope)];
    if (a === null || b === null) return false;
    if (typeof a === "string" && typeof b === "string") return ORDER[operator](a, b);
    return ORDER[operator](toNumber(a), toNumber(b));
  };
}

function compileCall(name: string, nodes: jsep.Expression[], keys: string[]): Evaluate {
  if (!FUNCTIONS.includes(name)) {
    throw new ReportError({ message: `Unknown function "${name}".`, hint: didYouMean(name, FUNCTIONS) });
  }
  if (name in SIGNIFICANT && nodes.length > 0) {
    const each = nodes.map((node) => compileSignificance(name, node, keys));
    return (scope) => each.every((passes) => passes(scope));
  }
  const expected = name === "includes" ? 2 : name === "min" || name === "max" ? Math.max(nodes.length, 2) : 1;
  if (nodes.length !== expected) throw new ReportError(`${name}() takes ${expected}, not ${nodes.length}, arguments.`);
  const operands = nodes.map((node) => compile(node, keys));
  const [first, second] = operands;
  if (name in OF_NUMBERS) return (scope) => OF_NUMBERS[name](...operands.map((operand) => toNumber(operand(scope))));
  if (name === "count") return (scope) => toList(first(scope)).length;
  if (name === "length") return (scope) => String(first(scope)).length;
  if (name === "includes") return (scope) => toList(first(scope)).includes(String(second(scope)));
  if (name === "holds") return (scope) => scope.holds(String(first(scope)));
  const key = keyOf(nodes[0], keys);
  if (name === "has") return (scope) => scope.has(key);
  return (scope) => {
    const quantity = scope.read(key);
    const number = quantity && OF_KEY[name](quantity);
    if (number === undefined) throw new ReportError(`${name}(${key}) needs an error or range that this value lacks.`);
    return number;
  };
}

function compileSignificance(name: string, node: jsep.Expression, keys: string[]): (scope: Scope) => boolean {
  const [number, key] = [compile(node, keys), node.type === "Identifier" ? keyOf(node, keys) : undefined];
  return (scope) => {
    const [value, { se, unit = "z" }] = [toNumber(number(scope)), (key && scope.read(key)) || ({} as Quantity)];
    if (unit === "p" && name === "clear") return value <= scope.significance;
    if (se === undefined && unit !== "z") {
      throw new ReportError(`${name}(${key}) needs a value with a standard error, or a z.`);
    }
    return SIGNIFICANT[name](value / (se ?? 1)) >= criticalZ(scope);
  };
}

function keyOf(node: jsep.Expression, keys: string[]): string {
  const key = node.type === "Identifier" ? keys[Number(String(node.name).slice(1))] : undefined;
  if (key === undefined) throw new ReportError("Expected a key, without quotes.");
  return key;
}

function isEqual(a: Operand, b: Operand): boolean {
  return Array.isArray(a) || Array.isArray(b) ? JSON.stringify(a) === JSON.stringify(b) : a === reviveInfinity(b);
}

/** An empty field counts as NaN, so that no comparison with it passes. */
function toNumber(operand: Operand): number {
  return operand === null ? Number.NaN : typeof operand === "number" ? operand : wrongType(operand, "a number");
}

function toFlag(operand: Operand): boolean {
  return operand === null ? false : typeof operand === "boolean" ? operand : wrongType(operand, "true or false");
}

function toList(operand: Operand): string[] {
  return Array.isArray(operand) ? operand : wrongType(operand, "a list");
}

function wrongType(operand: Operand, expected: string): never {
  throw new ReportError(`The test found ${JSON.stringify(operand)} where it needs ${expected}.`);
}
