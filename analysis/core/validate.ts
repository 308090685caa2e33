import type { z } from "zod";
import { type Problem, ReportError } from "./errors.ts";
import { didYouMean } from "./suggest.ts";
import { someOf } from "./words.ts";

const KINDS: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
};

function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

/** Zod asks for this wording only where the schema has none of its own. */
function word(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing.";
  const given = `, not ${show(issue.input)}.`;
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}${given}`;
    case "invalid_value":
      return `must be ${issue.values.map(show).join(" or ")}${given}`;
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") return "must not be empty.";
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}${given}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}${given}`;
    case "invalid_format":
      return `must be ${issue.format === "date" ? "a date such as 2026-01-31" : `a valid ${issue.format}`}${given}`;
    case "unrecognized_keys":
      // Carried in the message, because the finished issue no longer knows its schema.
      return Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).join(" ");
    default:
      return undefined;
  }
}

function pathText(path: PropertyKey[]): string {
  const part = (key: PropertyKey): string => (/^[a-z]\w*$/i.test(String(key)) ? `.${String(key)}` : `[${show(key)}]`);
  return path.map(part).join("").replace(/^\./, "");
}

/** The line on which a path's keys have all appeared in order. It is a search, as a config is code and not data. */
export function lineOf(source: string, path: PropertyKey[]): number | undefined {
  let at = -1;
  for (const key of path.filter((part) => typeof part === "string")) {
    const escaped = key.replace(/[^\w\s]/g, "\\$&");
    const pattern = new RegExp(`(?<!//.*)(?<![\\w.])${escaped}["']?\\s*:`, "g");
    pattern.lastIndex = at + 1;
    const match = pattern.exec(source);
    if (!match) break;
    at = match.index;
  }
  return at < 0 ? undefined : source.slice(0, at).split("\n").length;
}

/** Checks a value against its schema, and reports every fault in words for the person who wrote it. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  { file, source = "" }: { file: string; source?: string },
): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: word });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.flatMap((issue): Problem[] => {
    if (issue.code !== "unrecognized_keys") {
      const message = `${pathText(issue.path) || "Its content"}${/^[a-z]/.test(issue.message) ? "" : ":"} ${issue.message}`;
      return [{ file, line: lineOf(source, issue.path), message }];
    }
    const known = issue.message.split(" ");
    return issue.keys.map((key) => ({
      file,
      line: lineOf(source, [...issue.path, key]),
      message: `There is no setting ${pathText([...issue.path, key])}.`,
      hint: didYouMean(key, known) ?? `The settings here are ${someOf(known, 20)}.`,
    }));
  });
  throw new ReportError(problems);
}
