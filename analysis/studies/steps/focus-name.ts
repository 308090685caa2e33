import { compareText, mergedLabs, type Panel, Unavailable } from "eci-report/study";

/** Of the names in the data that count as the focus lab, the one with most cells. */
export function commonestFocusName(panel: Panel): string {
  const merged = mergedLabs(panel);
  const cells = new Map<string, number>();
  for (const model of panel.model.filter((own) => merged[own] === panel.settings.focus)) {
    cells.set(panel.labs[model], (cells.get(panel.labs[model]) ?? 0) + 1);
  }
  const [first] = [...cells].sort(([a, inA], [b, inB]) => inB - inA || compareText(a, b));
  if (!first) throw new Unavailable(`${panel.settings.focus} has no cells.`);
  return first[0];
}
