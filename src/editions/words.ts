import { formatValue } from "../prose/format.ts";
import { SITE_ROOT } from "./addresses.ts";
import type { Editions, Imprint, Note } from "./types.ts";

/** The day of a date or of a moment in UTC, as readers write it. */
export function day(moment: string): string {
  return formatValue({ value: moment.slice(0, 10) }, "date");
}

/** As in "frozen on 2 October 2026, with data as of 29 September 2026". */
export function describeDates({ frozen, asOf }: Imprint): string {
  return `frozen on ${day(frozen)}${asOf ? `, with data as of ${day(asOf)}` : ""}`;
}

/** The later notes that correct an edition, whether or not they are in an edition yet. */
export function correctionsOf(name: string, editions?: Editions): Note[] {
  return [...(editions?.published ?? []), editions]
    .flatMap((later) => later?.changes?.note ?? [])
    .filter(({ corrects }) => corrects.includes(name));
}

export function isCorrected(name: string, editions?: Editions): boolean {
  return correctionsOf(name, editions).length > 0;
}

/** A note with its links under the base, or the full address, of the current report. */
export function noteHtml({ html }: Note, root: string): string {
  return html.replaceAll(SITE_ROOT, () => root);
}
