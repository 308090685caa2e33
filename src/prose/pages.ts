import { relative } from "node:path";
import type { ProseReading, Results } from "../../analysis/artifacts/types.ts";
import { choose, isClaim } from "./choose.ts";
import { loadReferences } from "./citations.ts";
import { type Conditions, loadConditions, spellOut } from "./conditions.ts";
import { Faults } from "./faults.ts";
import { KnownKeys } from "./known-keys.ts";
import { declareLabels, numberPage } from "./labels.ts";
import { lint } from "./lint.ts";
import { findSources, loadPage } from "./load.ts";
import type { Element, FinishedPage, Page, PageSource, Reference } from "./nodes.ts";
import { recordPassages } from "./passages.ts";
import { plainText } from "./plain.ts";
import { curlQuotes } from "./quotes.ts";
import { recordProse } from "./record.ts";
import { repeatClaims } from "./repeat.ts";
import { navName, type ProseScope, resolvePage } from "./resolve.ts";
import { expandShortForms } from "./short-forms.ts";
import { descendants } from "./tree.ts";
import { checkNames } from "./unshown.ts";

export interface ProseOptions {
  /** The files that become pages. By default, those in `content/posts/` and `content/pages/`. */
  sources?: PageSource[];
  /** The generated routes that the site has beside them. By default, those of `defaultRoutes`. */
  routes?: string[];
  /** The ids of figures that have no file in `content/figures/`. */
  figures?: string[];
}

export interface PagesReading extends ProseReading {
  pages: FinishedPage[];
}

export function defaultRoutes({ manifest }: Results): string[] {
  return manifest.kind === "analysis" ? ["/explore/", "/data/", "/numbers/"] : ["/numbers/"];
}

/** Reads every page against the results. The pages are whole only where there is no problem. */
export function readPages(root: string, results: Results, options: ProseOptions = {}): PagesReading {
  const { sources = findSources(root), routes = defaultRoutes(results), figures = [] } = options;
  const faults = new Faults();
  const [known, conditions] = [new KnownKeys(results), loadConditions(root, faults)];
  const pages = sources
    .map((source) => inLongForm(loadPage(root, source, faults), known, conditions, faults))
    .sort(inReadingOrder);
  const written = pages.flatMap((page) => descendants(page.tree));
  const passages = recordPassages(pages);
  const labels = pages.flatMap(declareLabels);
  const [claims, references] = [declareClaims(pages, faults), loadReferences(root, faults)];
  // A site without a front page of its own gets a list of its pages there.
  const generated = pages.some(({ route }) => route === "/") ? routes : ["/", ...routes];
  const report: ProseScope = { root, results, faults, pages, labels, claims, references, figures, routes: generated };

  for (const page of pages) {
    checkRoute(page, report);
    lint(page.tree, faults);
    page.tree.children = choose(page.tree.children, report);
    numberPage(page, labels, faults);
  }
  checkNames(written, known, report);
  repeatClaims(pages, report);
  const cited = pages.map((page) => resolvePage(page, report));
  const prose = { ...recordProse(pages), passages };
  return { pages: pages.map((page, index) => finish(page, cited[index])), prose, problems: faults.list() };
}

/** With elements in place of the short forms, and tests in place of the author's conditions. */
function inLongForm(page: Page, known: KnownKeys, conditions: Conditions, faults: Faults): Page {
  const tree = expandShortForms(page.tree, known);
  for (const node of descendants(tree)) {
    if (node.type !== "element" || node.data?.component || node.attributes.test === undefined) continue;
    const { test } = node.attributes;
    node.attributes = { ...node.attributes, test: faults.attempt(node, () => spellOut(test, conditions)) ?? "false" };
  }
  return { ...page, tree };
}

/** Posts by their numbers, then the other pages. */
function inReadingOrder(a: Page, b: Page): number {
  const rank = ({ frontMatter }: Page): number => frontMatter.number ?? Number.MAX_SAFE_INTEGER;
  return Number(a.kind === "page") - Number(b.kind === "page") || rank(a) - rank(b);
}

function checkRoute(page: Page, { root, pages, routes, faults }: ProseScope): void {
  const isFirst = pages.find(({ route }) => route === page.route) === page;
  if (isFirst && ![...routes, "/results/", "/404/", "//"].includes(page.route)) return;
  faults.add({
    file: relative(root, page.file),
    message: `The route ${page.route} is taken.`,
    hint: "Rename the file.",
  });
}

function declareClaims(pages: Page[], faults: Faults): Map<string, Element> {
  const claims = new Map<string, Element>();
  for (const claim of pages.flatMap((page) => descendants(page.tree)).filter(isClaim)) {
    const id = claim.attributes.id ?? "";
    const first = claims.get(id);
    if (!first) claims.set(id, claim);
    else {
      const place = `${first.data?.origin?.file}:${first.position?.start.line}`;
      faults.at(
        claim,
        `The claim id "${id}" is already used at ${place}.`,
        `To repeat it, write <Claim of="${id}" />.`,
      );
    }
  }
  return claims;
}

function finish(page: Page, references: Reference[]): FinishedPage {
  curlQuotes(page.tree);
  const nodes = descendants(page.tree);
  const headings = nodes.filter((node) => node.type === "heading");
  const title = headings.find(({ depth }) => depth === 1);
  const paragraphs = nodes.filter((node) => node.type === "paragraph");
  const summary = paragraphs.find(({ data }) => data?.role === "lede") ?? paragraphs[0];
  return {
    ...page,
    nav: page.frontMatter.nav === false ? false : navName(page),
    title: title ? plainText(title.children) : navName(page),
    description: plainText(summary?.children ?? []),
    contents: headings
      .filter(({ depth }) => depth === 2)
      .map(({ data, children }) => ({ id: data?.id ?? "", number: data?.number, text: plainText(children) })),
    references,
    figures: nodes.flatMap((node) => (node.type === "figureSlot" ? [node.id] : [])),
  };
}
