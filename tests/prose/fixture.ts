import { readPages } from "../../src/prose/pages.ts";
import { plainText } from "../../src/prose/plain.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";

export const ODD_LAB = "A$B {x} <b>";
export const NO_RAW_ROWS = "These data have no raw rows.";

export const REFERENCES = `
wu-1986: { authors: ["Wu, C. F. J."], year: 1986, title: Resampling, url: "https://example.org/wu" }
pair-2008: { authors: ["One, A.", "Two, B."], year: 2008, title: A guide }
many-2025: { authors: ["Ho, A.", "De, J.", "At, D."], year: 2025, title: Never cited }
`;

const SETTINGS = {
  focus: ODD_LAB,
  seed: 1,
  minBenchmarks: 4,
  scale: { unit: "ECI", low: { model: "L", value: 0 }, high: { model: "H", value: 1 }, pinned: "B", fallbacks: {} },
  labs: { merge: {}, split: {}, reassign: {}, main: [ODD_LAB] },
  ridges: { base: 0.1, step: 0.001, drift: 0.1 },
  solver: { maxIterations: 100 },
};

export function makeResults(values = {}, manifest = {}) {
  const all = {
    "step.focus": { value: 1.54321, se: 0.53, unit: "index", label: "The focus lab's step" },
    "step.lab.a-b-x-b": { value: 1.54321, se: 0.53, unit: "index" },
    "step.lab.birch-labs": { value: -0.4, se: 0.6, unit: "index" },
    "step.runner_up": { value: "Birch Labs" },
    "step.names": { value: ["Acorn", "Birch Labs", "Cedar"] },
    "step.p": { value: 0.012, mcse: 0.0034, unit: "p" },
    "step.small": { value: 0.001 },
    "step.negative": { value: -1.5 },
    "step.many": { value: 1200 },
    "step.share": { value: 0.12, unit: "share" },
    ...values,
  };
  const rows = [
    { lab: "Birch Labs", kind: "Small", step: -0.4, se: 0.6, why: null },
    { lab: "Cedar", kind: "Small", step: null, se: null, why: "It lost an anchor." },
    { lab: ODD_LAB, kind: "Large", step: 1.54321, se: 0.53, why: null },
  ];
  return {
    values: Object.fromEntries(Object.entries(all).map(([key, value]) => [key, { ...value, study: "step" }])),
    tables: { "step.labs": { study: "step", cellLevel: false, rows } },
    manifest: {
      formatVersion: 1,
      version: "0.0.0",
      kind: "analysis",
      studies: {
        step: { title: "Steps", source: "studies/step.ts", codeHash: "c0de", prefixes: ["step"], replicates: {} },
      },
      unavailable: { raw: NO_RAW_ROWS },
      notices: [],
      cellsHash: "0123456789abcdef",
      origin: { kind: "given", date: null, reconstruction: false },
      credit: null,
      others: [],
      settings: SETTINGS,
      facts: {},
      replicates: { "step.wild": 999 },
      quick: false,
      ...manifest,
    },
  };
}

/** Reads a project whose one post is `post`; `files` add to it. */
export function read(post, { results = makeResults(), files = {} } = {}) {
  const all = { "content/posts/post.mdx": post, "content/references.yaml": REFERENCES, ...files };
  const reading = readPages(writeFiles(temporaryFolder(), all), results);
  const page = reading.pages.find(({ name }) => name === "post");
  const blocks = page.tree.children.map((node) => plainText([node])).filter(Boolean);
  const faults = reading.problems.map(({ line, message }) => `${line}: ${message}`);
  return { ...reading, page, blocks, faults, text: blocks.join(" ¶ ") };
}

/** The text of a post that has no fault. */
export function say(post, options) {
  const { text, faults } = read(post, options);
  if (faults.length) throw new Error(faults.join("\n"));
  return text;
}
