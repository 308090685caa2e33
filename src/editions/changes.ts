import type { Paragraph, RootContent } from "mdast";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import type { Artifacts, Results } from "../../analysis/artifacts/types.ts";
import type { Project } from "../../analysis/config/project.ts";
import type { Snapshot } from "../../analysis/core/cells.ts";
import { readInputs } from "../../analysis/pipeline/inputs.ts";
import { type ShortAnswer, shortAnswer } from "../changes/answer.ts";
import { findCells } from "../changes/cells/find.ts";
import type { FinishedPage } from "../prose/nodes.ts";
import { curlQuotes } from "../prose/quotes.ts";
import { descendants, text } from "../prose/tree.ts";
import { checkNoteNames, readNote } from "./note.ts";
import type { Changes, Editions, StoredEdition } from "./types.ts";

/** Finds what it takes to compare a report with the last of its editions. `cells` are those that the report read. */
export async function openEditions(published: StoredEdition[], project: Project, cells: Snapshot[]): Promise<Editions> {
  const last = published.at(-1);
  if (!last) return { published, changes: null };
  const artifacts = await readArtifacts(last.folder);
  const own = await readInputs(artifacts.folder);
  const earlier = own?.snapshot ?? (await findCells(last.sourceHash, cells, project));
  return { published, changes: null, basis: { artifacts, earlier, now: cells[0] } };
}

/** The answer takes refits, which the dev server should not repeat after each edit to the prose. */
const answers = new WeakMap<Results, ShortAnswer>();

/** The page and section that make a claim. */
function pathOf(claim: string, section: string, pages: FinishedPage[]): string | undefined {
  const makes = (node: RootContent): boolean => node.type === "claimed" && node.id === claim && !!node.record;
  const page = pages.find(({ tree }) => descendants(tree).some(makes));
  const id = page?.contents.find(({ text }) => text === curled(section))?.id;
  return page && (id ? `${page.route}#${id}` : page.route);
}

/** With the quotation marks that the posts have. */
function curled(words: string): string {
  const node = text(words);
  const paragraph: Paragraph = { type: "paragraph", children: [node] };
  curlQuotes(paragraph);
  return node.value;
}

function hashOf({ manifest }: Results): string {
  return manifest.kind === "analysis" ? manifest.cellsHash : manifest.inputHash;
}

export interface Report extends Pick<Artifacts, "prose"> {
  root: string;
  results: Results;
  pages: FinishedPage[];
  routes: { route: string }[];
}

/** What a report changed from its last edition, with the author's note. Without a `basis` it is known already. */
export function describeChanges({ published, basis, changes }: Editions, report: Report): Changes | null {
  if (!basis) return changes;
  const { root, results, prose, pages, routes } = report;
  const { artifacts: before, earlier, now } = basis;
  const names = published.map(({ name }) => name);
  checkNoteNames(root, names);
  const answer = answers.get(results) ?? shortAnswer(before, { ...results, prose }, earlier ? [earlier, now] : [now]);
  answers.set(results, answer);
  const targets = [...pages, ...routes].map(({ route }) => route);
  const note = readNote(root, names, { before, after: results }, targets);
  const { sentences, modelsSentence, caveats, flips, editedPassages } = answer;
  const lead = answer.lead || (answer.changed ? "The results changed." : "No result changed.");
  return {
    ...{ since: names[names.length - 1], lead: curled(lead), caveats, editedPassages, note },
    changed: answer.changed || editedPassages > 0 || note !== undefined || hashOf(before) !== hashOf(results),
    sentences: [...sentences, modelsSentence].filter(Boolean).map(curled),
    refitted: earlier !== null,
    flips: flips.map(({ id, place: { section }, before, after }) => ({
      ...{ section: curled(section), path: pathOf(id, section, pages) },
      ...{ before: curled(before), after: curled(after) },
    })),
  };
}
