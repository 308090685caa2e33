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

/** The later notes that correct an edition. One that is in no edition yet has no `by`. */
export function correctionsOf(name: string, editions?: Editions): { by?: string; note: Note }[] {
  const notes = [
    ...(editions?.published ?? []).map(({ name: by, changes }) => ({ by, note: changes?.note })),
    { by: undefined, note: editions?.changes?.note },
  ];
  return notes.flatMap(({ by, note }) => (note?.corrects.includes(name) ? [{ by, note }] : []));
}

export function isCorrected(name: string, editions?: Editions): boolean {
  return correctionsOf(name, editions).length > 0;
}

/** A note with its links under the base, or the full address, of the current report. */
export function noteHtml({ html }: Note, root: string): string {
  return html.replaceAll(SITE_ROOT, () => root);
}
