import { type HTMLElement, parse } from "node-html-parser";
import type { Results } from "../../../analysis/artifacts/types.ts";
import { CLOSE_CALL } from "../../prose/nodes.ts";
import { numeralsInText } from "../../prose/numerals.ts";
import { checkPrintedNumbers, spreadMarks } from "../../prose/printed.ts";
import type { CheckedClaim } from "./claims.ts";
import { type Passage, readPassages, squeeze, unmatched } from "./passages.ts";

export interface PageCheck {
  /** How many marked numbers it prints, and the key of each that is a value. */
  numbers: number;
  keys: string[];
  faults: string[];
  /** Differences that other code for rendering could also explain, such as a chart that is drawn another way. */
  departures: string[];
  /** Passages whose words are not the project's, and the project's that it lacks. They hold no wrong number. */
  reworded: string[];
  missing: string[];
}

const NUMBER = /[−+-]?\d+(?:[.,]\d+)*/g;
const CONTEXT = 40;

/** The text around the first place where it departs from another. */
export function excerpt(text: string, other = ""): string {
  let at = 0;
  while (at < text.length && text[at] === other[at]) at++;
  const [from, to] = [Math.max(at - CONTEXT, 0), Math.max(at, CONTEXT) + CONTEXT];
  return `"${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}"`;
}

function placed({ anchor }: Passage, message: string): string {
  return anchor ? `At #${anchor}, it ${message}` : `It ${message}`;
}

/** Finds a changed number whether or not it is marked, by reading the page beside the project's own rendering. */
function comparePassages(found: Passage[], own: Passage[]): Omit<PageCheck, "numbers" | "keys"> {
  const wordsOf = ({ anchor, text }: Passage): string => `${anchor} ${text.replace(NUMBER, "#")}`;
  const numeralsOf = ({ unmarked }: Passage): string[] => numeralsInText(unmarked).map(({ text }) => text);
  const constants = new Set(own.flatMap(numeralsOf));
  const missing = new Map(unmatched(own, found).map((passage) => [passage, wordsOf(passage)]));
  const [faults, departures, reworded]: string[][] = [[], [], []];
  for (const passage of unmatched(found, own)) {
    const words = wordsOf(passage);
    const [twin] = [...missing].find(([, other]) => other === words) ?? [];
    const stray = numeralsOf(passage).find((numeral) => !constants.has(numeral));
    if (twin) {
      (passage.inChart ? departures : faults).push(
        placed(passage, `prints ${excerpt(passage.text, twin.text)}, not ${excerpt(twin.text, passage.text)}.`),
      );
      missing.delete(twin);
    } else if (stray) {
      const around = excerpt(passage.text, passage.text.slice(0, passage.text.indexOf(stray)));
      departures.push(
        placed(passage, `prints ${stray}, which is neither a result nor in this project's page: ${around}.`),
      );
    } else reworded.push(passage.text);
  }
  return { faults, departures, reworded, missing: [...missing.keys()].map(({ text }) => text) };
}

function claimFaults(page: HTMLElement, own: HTMLElement, claims: CheckedClaim[]): string[] {
  const read = (root: HTMLElement): { id?: string; outcome?: string; text: string }[] =>
    root.querySelectorAll("[data-claim]").map((element) => ({
      id: element.getAttribute("data-claim"),
      outcome: element.getAttribute("data-outcome"),
      // An earlier release marked no close calls.
      text: squeeze(element.textContent.replace(` (${CLOSE_CALL})`, "").replace(CLOSE_CALL, "")),
    }));
  const [shown, ownShown] = [read(page), read(own)];
  const faults = shown.flatMap(({ id, outcome, text }) => {
    const claim = claims.find((other) => other.id === id);
    if (!claim) return [`It makes a claim ${id} that claims.json lacks.`];
    if (outcome !== claim.outcome)
      return [`It shows the claim ${id} as "${outcome}", but its tests give "${claim.outcome}".`];
    const texts = ownShown.filter((other) => other.id === id).map((other) => other.text);
    if (!claim.isOwn || texts.length === 0 || texts.includes(text)) return [];
    return [`The claim ${id} reads ${excerpt(text, texts[0])}, not ${excerpt(texts[0], text)}.`];
  });
  const dropped = claims.filter(
    ({ id, isOwn }) => isOwn && ownShown.some((one) => one.id === id) && !shown.some((one) => one.id === id),
  );
  return [...faults, ...dropped.map(({ id }) => `The claim ${id} is gone from it, or has lost its marker.`)];
}

/** The marks of a chart are numbers too, drawn instead of printed. */
function chartFaults(page: HTMLElement, own: HTMLElement): string[] {
  const read = (root: HTMLElement): [string | undefined, string][] =>
    root
      .querySelectorAll("[data-figure]")
      .map((figure) => [figure.getAttribute("data-figure"), figure.querySelectorAll(".chart svg").join("")]);
  const ownCharts = new Map(read(own));
  return read(page)
    .filter(([id, svg]) => svg !== (ownCharts.get(id) ?? ""))
    .map(([id]) => `The chart ${id} is not what this project draws from the results.`);
}

function parsePage(html: string): HTMLElement {
  // By default the parser leaves what is inside <pre> and <noscript> unread.
  return spreadMarks(parse(html, { blockTextElements: { script: true, style: true } }));
}

/** Whether two texts differ in nothing but their numbers. */
export function isRenumbered(text: string, own: string): boolean {
  return text !== own && text.replace(NUMBER, "#") === own.replace(NUMBER, "#");
}

/** What is left when the text and charts agree: a number in an attribute or a script, which a tooltip may show. */
function markupFaults(html: string, ownHtml: string): string[] {
  return isRenumbered(html, ownHtml)
    ? [`Its markup has ${excerpt(html, ownHtml)}, not ${excerpt(ownHtml, html)}.`]
    : [];
}

/** Checks a page against the results and against the project's own rendering of it, which is empty if it has none. */
export function checkPage(html: string, ownHtml: string, results: Results, claims: CheckedClaim[]): PageCheck {
  const { checked, mismatches } = checkPrintedNumbers(html, results);
  const page = parsePage(html);
  const keys = page
    .querySelectorAll("[data-key][data-format]")
    .flatMap((marked) => marked.getAttribute("data-key") ?? []);
  const found = {
    numbers: checked,
    keys,
    faults: mismatches.map((message) => `${message}.`),
    departures: [],
    reworded: [],
    missing: [],
  };
  if (html === ownHtml) return found;

  const own = parsePage(ownHtml);
  const { reworded, missing, ...passages } = comparePassages(readPassages(page), readPassages(own));
  const faults = [...new Set([...found.faults, ...passages.faults, ...claimFaults(page, own, claims)])];
  const departures = [...new Set([...passages.departures, ...chartFaults(page, own)])];
  if (faults.length + departures.length === 0) departures.push(...markupFaults(html, ownHtml));
  return { ...found, faults, departures, reworded, missing };
}
