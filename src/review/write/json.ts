import { type Diff, hasChanges } from "../diff/compare.ts";
import { causesOf, verdictOf } from "../diff/verdict.ts";

const DIFF_FORMAT_VERSION = 1;

/** The whole diff but the drawings. */
export function writeJson(diff: Diff): string {
  const { lead, rest, tally } = verdictOf(diff);
  const { data, settings, code } = diff.cause;
  const titles = diff.figures.changed.map(({ id, old, new: now }) => ({
    id,
    old: old && { title: old.title },
    new: now && { title: now.title },
  }));
  const report = {
    formatVersion: DIFF_FORMAT_VERSION,
    verdict: [lead, rest, tally].filter(Boolean).join(" "),
    answer: data.answer ?? null,
    changed: hasChanges(diff),
    ...diff,
    highlight: diff.highlight?.details ?? null,
    cause: { kinds: causesOf(diff), data: data.changed ? data.details : null, settings, code },
    figures: { ...diff.figures, changed: titles },
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
