import { compareReports } from "../../src/review/diff/compare.ts";
import { outlineDiff } from "../../src/review/write/outline.ts";
import { configFile, tinyTable } from "../support/project.ts";

export const PLACE = { file: "content/posts/post.mdx", line: 7, section: "A section" };

export function claim(id, fields = {}) {
  const wordings = { tests: ["gap > 0", null], templates: ["It is {gap} ahead.", "It is not ahead."] };
  return {
    id,
    verdict: false,
    ...wordings,
    outcome: "holds",
    wording: 0,
    sentence: "It is 1.54 ahead.",
    place: PLACE,
    ...fields,
  };
}

export const FLIPPED = { outcome: "reworded", wording: 1, sentence: "It is not ahead." };

/** A side of a diff. `printed` maps keys to formats; by default every value is printed plainly. */
export function side({ values = {}, claims = [], tables = {}, printed, passages, drawings = {}, ...manifest } = {}) {
  const formats = printed ?? Object.fromEntries(Object.keys(values).map((key) => [key, ""]));
  return {
    name: "side",
    manifest: { kind: "toy", version: "1.0.0", studies: {}, unavailable: {}, settings: {}, ...manifest },
    values: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, { study: "toy", ...value }])),
    tables,
    prose: {
      claims,
      passages,
      printed: Object.entries(formats).map(([key, format]) => ({ key, format, text: "", place: PLACE })),
    },
    drawings,
  };
}

/** A kind of report that is no analysis, which the common parts of the diff must serve as well. */
const toyKind = {
  settingsOf: ({ settings }) => settings,
  explain: async () => ({ changed: false, details: {}, blocks: [] }),
};

export const diffOf = (before, after) => compareReports(side(before), side(after), toyKind);
export const outlineOf = async (before, after) => outlineDiff(await diffOf(before, after));

export const STUDY = `import { defineStudy, estimate } from "eci-report/study";
export default defineStudy({
  id: "step",
  title: "Steps",
  prefixes: ["step"],
  run({ snapshot, settings, value, table }) {
    const { contrast, steps } = estimate(snapshot.cells, settings);
    value("step.contrast", { value: contrast.value, se: contrast.se }, { unit: "index", label: "The contrast" });
    value("step.cells", snapshot.cells.length);
    table("step.labs", steps.map(({ label, value, se }) => ({ lab: label, step: value, se })));
    table("step.scores", snapshot.cells.map(({ model, benchmark, score }) => ({ model, benchmark, score })), { cellLevel: true });
  },
});
`;

export const POST = `# Steps

We fit <V k="step.cells" /> scores of <Focus /> and others, with <Const>95%</Const> intervals.

The contrast is <V k="step.contrast" f="pm" />, so $z = \\val[z]{step.contrast}$.

<Verdict id="ahead">
  <When test="step.contrast > 2">The lab is far ahead.</When>
  <Otherwise>The lab is not far ahead.</Otherwise>
</Verdict>

<Figure id="labs">Each lab's step.</Figure>
`;

const FIGURE = `import { defineFigure, forest } from "eci-report/figure";
export default defineFigure({
  table: "step.labs",
  title: ({ print }) => "The contrast is " + print("step.contrast"),
  alt: () => "Forest plot.",
  columns: { lab: "Lab", step: "Step", se: "Standard error" },
  chart: (c) => forest(c, { label: "lab", value: "step", se: "se" }),
});
`;

export const CONFIG = {
  focus: "Acorn",
  scale: { low: { model: "Model 2", value: 100 }, high: { model: "Model 11", value: 120 }, pinned: "Test 1" },
};

/** A whole report on the tiny table: one study, one post with one claim, and one figure. */
export const REPORT = {
  "report.config.ts": configFile(CONFIG),
  "scores.csv": tinyTable(),
  "content/studies/step.ts": STUDY,
  "content/posts/post.mdx": POST,
  "content/figures/labs.ts": FIGURE,
};

/** The tiny table with the focus lab's scores on the oldest benchmark raised, which flips the claim. */
export const boostedTable = () => tinyTable().replace(/^(.*,Acorn,.*,Test 1,.*),[\d.]+$/gm, "$1,0.97");
