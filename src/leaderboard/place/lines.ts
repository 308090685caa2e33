import { parse } from "csv-parse/browser/esm/sync";
import type { Problem } from "../../../analysis/core/errors.ts";
import { keyOf, nameFinder, nearestNames } from "./names.ts";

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
  /** Benchmarks that are listed with a dash or the like for a score. */
  blank: string[];
  problems: Problem[];
}

const LONGEST_LINE = 500;
const NUMBER = String.raw`(?:\d+(?:[.,]\d*)?|[.,]\d+)`;
const SCORE = new RegExp(String.raw`^([-−+]?${NUMBER})\s*(%|/\s*${NUMBER})?\s*[*†‡]*\s*(?:\([^()]*\))?$`);
const THOUSANDS = /^[1-9]\d?,\d{3}(?:\.\d+)?$/;
const MISSING = /^(?:[-–—]+|n\/?a|null|none)?$/i;
const GAP = /\s+[-–—]\s+|[\s,;:|=]+/g;
const DELIMITERS = ["\t", ";", "|", ","];
const HEADINGS = { name: /^(benchmark|eval|evaluation)s?(name)?$/, score: /^(score|result|accuracy|value|performance)s?$/ };

function fieldsOf(line: string, delimiter: string): string[] {
  const options = { delimiter, trim: true, relax_quotes: true, skip_records_with_error: true };
  return parse(line, options)[0] ?? [];
}

/** The lines under a header, each cut down to its name and score. Without a header, all lines as they are. */
function belowHeader(lines: string[]): string[] {
  for (const [at, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const keys = fieldsOf(line, delimiter).map(keyOf);
      const columns = Object.values(HEADINGS).map((heading) => keys.findIndex((key) => heading.test(key)));
      if (columns.includes(-1)) continue;
      const inPercent = fieldsOf(line, delimiter)[columns[1]].includes("%");
      return lines.map((row, k) => {
        if (k <= at) return "";
        const fields = fieldsOf(row, delimiter);
        // A decimal comma in a file of commas makes one field too many.
        const fits = fields.length > Math.max(...columns) && !fields.slice(keys.length).some(Boolean);
        const own = fits ? columns.map((column) => fields[column]).join("\t") : row;
        return inPercent ? own.replace(/\d$/, "$&%") : own;
      });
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

/** Every way to cut a line into a name and the rest, the longest name first: a name may end in a number itself. */
function cuts(line: string): { name: string; rest: string }[] {
  const gaps = Array.from(line.matchAll(GAP), ({ 0: gap, index }) => ({
    name: line.slice(0, index),
    rest: line.slice(index + gap.length),
  }));
  return [{ name: line, rest: "" }, ...gaps.reverse()];
}

/** Reads one benchmark and its score from each line. Lines of words above the first score are a title. */
export function readLines(text: string, names: string[]): Reading {
  const find = nameFinder(names);
  const reading: Reading = { scores: [], blank: [], problems: [] };
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const long = lines.findIndex((line) => line.length > LONGEST_LINE);
  if (long >= 0) {
    const problem = { line: long + 1, message: "This line is too long to be one benchmark and its score." };
    return { ...reading, problems: [problem] };
  }

  for (const [at, own] of belowHeader(lines).map(tidy).entries()) {
    if (keyOf(own) === "" || own.startsWith("#")) continue;
    const line = at + 1;
    const ways = cuts(own).map(({ name, rest }) => ({ name, rest, benchmark: find(name), score: readScore(rest) }));
    // In "OSWorld, 20" the comma ends the name, though the letters and digits also spell "OSWorld 2.0".
    const known = ways.filter(({ name, benchmark }) => benchmark && (benchmark === name || !/[,;:|=\t]/.test(name)));
    const candidates = [...known, ...ways.filter(({ benchmark }) => benchmark)];
    const scored = candidates.find(({ score, rest }) => score || (rest !== "" && MISSING.test(rest)));
    const unknown = ways.filter(({ score }) => score).at(-1);
    const match = known[0]?.name === known[0]?.benchmark && known[0]?.rest === "" ? known[0] : (scored ?? known[0]);

    if (match?.benchmark && match.score) reading.scores.push({ line, benchmark: match.benchmark, ...match.score });
    else if (match?.benchmark && MISSING.test(match.rest)) reading.blank.push(match.benchmark);
    else if (match && !(unknown && /^\p{L}|^v?[\d.]+\s*[,;:|\t]\s*\S+$/u.test(match.rest) && !/%./.test(match.rest))) {
      const message = `${JSON.stringify(match.rest)} is not one score, for ${match.benchmark}.`;
      reading.problems.push({ line, message, hint: "Give one model's score, as in 87.3%." });
    } else if (unknown) {
      const nearest = nearestNames(unknown.name, names).map((name) => JSON.stringify(name));
      const message = `No benchmark of the index is named ${JSON.stringify(unknown.name)}.`;
      reading.problems.push({ line, message, hint: `The nearest names are ${nearest.join(", ")}.` });
    } else if (reading.scores.length + reading.problems.length > 0) {
      const message = `${JSON.stringify(own)} is not a benchmark and a score.`;
      reading.problems.push({ line, message, hint: 'Write a name and then a score, or start the line with "#".' });
    }
  }
  return reading;
}
