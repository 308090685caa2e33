import { parse } from "csv-parse/browser/esm/sync";
import type { Problem } from "../../../analysis/core/errors.ts";
import { FIELD_MARK, keyOf, nameFinder, nearestNames } from "./names.ts";

/** A score as it was written. */
export interface Written {
  line: number;
  benchmark: string;
  text: string;
  number: number;
  /** What the text says that the number is out of: 100 for "87%", 10 for "8.6/10". */
  outOf: number | null;
}

export interface Reading {
  scores: Written[];
  notes: string[];
  problems: Problem[];
}

const LONGEST_LINE = 500;
const NUMBER = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)`;
const SCORE = new RegExp(String.raw`^([-−+]?${NUMBER})\s*(%|/\s*${NUMBER})?\s*[*†‡]*\s*(?:\([^()]*\))?$`);
const REMARK = /\s*\([^()]*\)$/;
const THOUSANDS = /^[1-9]\d?,\d{3}(?:\.\d+)?$/;
const MISSING = /^(?:[-–—]+|n\/?a|null|none)?$/i;
const GAP = /\s+[-–—]\s+|[\s,;:|=]+/g;
const DELIMITERS = ["\t", ";", "|", ","];
const HEADINGS = {
  name: /^(benchmark|eval|evaluation)s?(name)?$/,
  score: /^(score|result|accuracy|value|performance)s?$/,
};

function fieldsOf(line: string, delimiter: string): string[] {
  const options = { delimiter, trim: true, relax_quotes: true, skip_records_with_error: true };
  return parse(line, options)[0] ?? [];
}

/** A row under a header, cut down to its name and score where the header says which those are. */
function cutDown(row: string, headings: string[], delimiter: string): string {
  const fields = fieldsOf(row, delimiter);
  const [name, score] = [HEADINGS.name, HEADINGS.score].map((pattern) =>
    headings.findIndex((heading) => pattern.test(keyOf(heading))),
  );
  // A decimal comma in a file of commas makes one field too many.
  if (fields.length <= Math.max(name, score) || fields.slice(headings.length).some(Boolean)) return row;
  // A launch post heads each column of scores with a model's name.
  if (score < 0) return fields.join("\t");
  return `${fields[name]}\t${headings[score].includes("%") ? fields[score].replace(/\d$/, "$&%") : fields[score]}`;
}

/** The lines, with a header and all above it blanked. */
function belowHeader(lines: string[]): string[] {
  for (const [at, line] of lines.entries()) {
    for (const delimiter of /bench|eval/i.test(line) ? DELIMITERS : []) {
      const headings = fieldsOf(line, delimiter);
      if (headings.length < 2 || !headings.some((heading) => HEADINGS.name.test(keyOf(heading)))) continue;
      return lines.map((row, k) => (k <= at ? "" : row.startsWith("#") ? row : cutDown(row, headings, delimiter)));
    }
  }
  return lines;
}

/** Without list marks, quotation marks, Markdown's emphasis and empty fields at either end. */
function tidy(line: string): string {
  const plain = line.normalize("NFKC").replace(/["“”`\u200b]|\*\*/g, "");
  return plain.replace(/^[\s,;|]*(?:[-*•]\s+|\d+[.)]\s+)?|[\s,;|]+$/g, "");
}

function readScore(text: string): Pick<Written, "text" | "number" | "outOf"> | null {
  const match = SCORE.exec(text);
  if (!match) return null;
  const value = (digits: string): number => Number(digits.replace("−", "-").replace(",", "."));
  const [, digits, mark] = match;
  const number = !mark && THOUSANDS.test(digits) ? Number(digits.replace(",", "")) : value(digits);
  return { text, number, outOf: mark ? (mark === "%" ? 100 : value(mark.slice(1))) : null };
}

interface Cut {
  name: string;
  gap: string;
  rest: string;
}

/** Every way to cut a line into a name and the rest, the longest name first: a name may end in a number itself. */
function cuts(line: string): Cut[] {
  const inner = Array.from(line.matchAll(GAP), ({ 0: gap, index }) => {
    return { name: line.slice(0, index), gap, rest: line.slice(index + gap.length) };
  });
  return [{ name: line, gap: "", rest: "" }, ...inner.reverse()];
}

/** Why a line gives no score. Null if it holds neither a benchmark nor a number. */
function faultOf(ways: (Cut & { benchmark?: string })[], names: string[]): Problem | null {
  const named = ways.find(({ benchmark, gap }) => benchmark && FIELD_MARK.test(gap));
  if (named) {
    const message = `${JSON.stringify(named.rest)} is not one score, for ${named.benchmark}.`;
    return { message, hint: "Give one model's score, as in 87.3%." };
  }
  const scored = ways.filter(({ rest }) => readScore(rest));
  const { name } = scored.findLast(({ gap }) => FIELD_MARK.test(gap)) ?? scored[0] ?? {};
  if (name === undefined) return null;
  const nearest = nearestNames(name, names).map((own) => JSON.stringify(own));
  const message = `No benchmark of the index is named ${JSON.stringify(name)}.`;
  return { message, hint: `The nearest names are ${nearest.join(", ")}.` };
}

/** Reads one benchmark and its score from each line. Lines of words above the first score are a title. */
export function readLines(text: string, names: string[]): Reading {
  const find = nameFinder(names);
  const { scores, notes, problems }: Reading = { scores: [], notes: [], problems: [] };
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const long = 1 + lines.findIndex((line) => line.length > LONGEST_LINE);
  if (long > 0) {
    return {
      scores,
      notes,
      problems: [{ line: long, message: "This line is too long to be a benchmark and a score." }],
    };
  }

  for (const [at, own] of belowHeader(lines).map(tidy).entries()) {
    if (keyOf(own) === "" || own.startsWith("#")) continue;
    const line = at + 1;
    const ways = cuts(own).map((cut) => {
      const whole = find(cut.name);
      const remarked = !whole && REMARK.test(cut.name) && !/%/.test(cut.name);
      return { ...cut, remarked, benchmark: remarked ? find(cut.name.replace(REMARK, "")) : whole };
    });
    const way = ways.find(({ benchmark, rest }) => benchmark && (readScore(rest) || MISSING.test(rest)));
    if (way?.benchmark) {
      const score = readScore(way.rest);
      if (score) scores.push({ line, benchmark: way.benchmark, ...score });
      else notes.push(`${way.benchmark} has no score, and was left out.`);
      if (score && way.remarked) notes.push(`${JSON.stringify(way.name)} was read as ${way.benchmark}.`);
      continue;
    }
    const fault = faultOf(ways, names);
    if (!fault && scores.length + problems.length === 0) continue;
    const hint = 'Write a name and then a score, or start the line with "#".';
    problems.push({ line, ...(fault ?? { message: `${JSON.stringify(own)} is not a benchmark and a score.`, hint }) });
  }
  return { scores, notes, problems };
}
