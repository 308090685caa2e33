import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import data from "../../analysis/studies/data.ts";
import prospective from "../../analysis/studies/prospective.ts";
import { plant } from "../../bench/calibration/injection.ts";
import { readPages } from "../../src/prose/pages.ts";
import { plainText } from "../../src/prose/plain.ts";
import { ROOT } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

const folder = join(ROOT, "analysis/studies/objections");
const objections = await Promise.all(
  readdirSync(folder).map(async (name) => (await import(join(folder, name))).default),
);
const empty = { frontMatter: {}, tree: { type: "root", children: [] } };
const sources = [
  { file: join(ROOT, "content/posts/part-2.mdx"), kind: "post", route: "/part-2/" },
  { file: join(ROOT, "part-1.mdx"), kind: "post", route: "/part-1/", content: empty },
];

/** The post's text on some data. It must be free of faults, and have a true wording for every claim. */
async function readPost(options) {
  const results = await runStudies([...objections, prospective, data], { ...options, quick: true });
  const { pages, prose, problems } = readPages(ROOT, results, { sources });
  const text = plainText(pages.find(({ route }) => route === "/part-2/").tree.children);
  expect(problems).toEqual([]);
  expect(prose.claims.filter(({ outcome }) => outcome === "fails")).toEqual([]);
  expect(text).not.toMatch(/NaN|undefined|∞|n\/a|Google|Epoch’s/);
  return text;
}

const world = { ...SMALL_SAMPLE, drift: 0, noise: "independent", noiseSd: 0.015 };

describe("Part 2", () => {
  it("calls a planted step a jump", async () => {
    const text = await readPost({ sample: generateSample({ ...world, step: 5 }) });
    expect(text).toContain("It looks like a jump at release");
  });

  it("does not call a planted curve a jump", async () => {
    const text = await readPost({ sample: plant({ ...world, step: 0, curve: 0.6 }) });
    expect(text).toContain("It does not look like one.");
  });

  it("finds nothing to defend in a small, bare leaderboard, and says which tests it cannot run", async () => {
    const { snapshot } = generateSample({ models: 12, benchmarks: 6, step: 0, rawRows: false });
    const cells = snapshot.cells.map((cell) => ({ ...cell, sourceKind: null }));
    const text = await readPost({ snapshot: { ...snapshot, cells, published: [] } });
    expect(text).toContain("there is no pattern to defend");
    expect(text).toMatch(/needs the type of each benchmark.*come without one.*no source_kind column/);
  });
});
