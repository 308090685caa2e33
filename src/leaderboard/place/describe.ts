import { signed } from "../../../analysis/core/words.ts";
import { chance, indexName, points } from "../words.ts";
import type { Neighbour, Placement, ScoreCheck } from "./placement.ts";

/** Names in the first column, and numbers in the others. */
export interface TextTable {
  caption: string;
  headings: string[];
  rows: string[][];
  /** The row of the new model. */
  marked?: number;
}

/** A placement in words, which the terminal and the page lay out each in its own way. */
export interface Description {
  headline: [index: string, rank: string];
  tables: TextTable[];
  notes: string[];
}

function scoreRow({ benchmark, isShare, score, predicted, difference, z }: ScoreCheck): string[] {
  const [factor, sign] = isShare ? [100, "%"] : [1, ""];
  const [given, expected] = [score, predicted].map((value) => points(factor * value) + sign);
  return [benchmark, given, expected, signed(factor * difference, 1), signed(z, 1)];
}

export function describePlacement(placement: Placement, unit: string): Description {
  const { index, low, high, rank, rankLow, rankHigh, models, neighbours, scores, notes } = placement;
  const row = (other: Neighbour): string[] => [other.model, points(other.index), chance(other.probability)];
  const ranks = rankLow === rankHigh ? "" : `, and could be from ${rankLow} to ${rankHigh}`;
  return {
    headline: [
      `${indexName(unit)} ${points(index)}, with a 90% interval from ${points(low)} to ${points(high)}.`,
      `Its rank is ${rank} of ${models}${ranks}.`,
    ],
    tables: [
      {
        caption: "Its neighbours",
        headings: ["Model", indexName(unit), "Chance of being ahead of it"],
        rows: [...neighbours.above.map(row), ["New model", points(index), ""], ...neighbours.below.map(row)],
        marked: neighbours.above.length,
      },
      {
        caption: "Each score against what the others predict",
        headings: ["Benchmark", "Score", "Predicted", "Difference", "In standard deviations"],
        rows: scores.map(scoreRow),
      },
    ],
    notes,
  };
}

function layOut({ caption, headings, rows }: TextTable): string {
  const all = [headings, ...rows];
  const widths = headings.map((_, k) => Math.max(...all.map((cells) => cells[k].length)));
  const line = (cells: string[]): string =>
    `  ${cells.map((cell, k) => (k === 0 ? cell.padEnd(widths[k]) : cell.padStart(widths[k]))).join("  ")}`.trimEnd();
  return [`${caption}:`, ...all.map(line)].join("\n");
}

export function asText({ headline, tables, notes }: Description): string {
  return [headline.join("\n"), ...tables.map(layOut), notes.join("\n")].filter(Boolean).join("\n\n");
}
