// The three posts, read against the whole analysis of leaderboards whose truth is known.
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import { NO_DATE } from "../../analysis/core/cells.ts";
import { NO_LAB } from "../../analysis/core/names.ts";
import { FOCUS, LAB_NAMES } from "../../analysis/data/sample/cast.ts";
import { generateSample, SMALL_SAMPLE } from "../../analysis/data/sample.ts";
import { plant } from "../../bench/calibration/injection.ts";
import { plainText } from "../../src/prose/plain.ts";
import { readSitePages } from "../../src/site/registry.ts";
import { ROOT } from "../support/real-data.ts";
import { runStudies } from "../support/run-study.ts";

const files = globSync("analysis/studies/{,objections/}*.ts", { cwd: ROOT });
const studies = await Promise.all(files.map(async (file) => (await import(join(ROOT, file))).default));
const POSTS = { front: "/", first: "/part-1/", second: "/part-2/" };
const SPOILT =
  /.{0,60}(?:NaN|undefined|n\/a|Google|Epoch|ECI|unknown|(?<![−\d.])(\d[\d.]*) to \1\b(?![.,]\d)|zero of \w+ starts).{0,60}/;

/** Each post's text. It must be free of faults, true in every claim, and print no digit that is simulation's noise. */
async function readPosts(options) {
  const results = await runStudies(studies, { ...options, quick: true });
  const { pages, prose, problems } = readSitePages({ root: ROOT, results });
  const textOf = ({ tree }) => plainText(tree.children);
  const posts = Object.entries(POSTS).map(([name, at]) => [name, textOf(pages.find(({ route }) => route === at))]);
  const isNoisy = ({ key, format, place }) =>
    results.values[key]?.mcse > 0 && !/firm|mcse/.test(format) && Object.values(POSTS).includes(place.route);
  expect(problems).toEqual([]);
  expect(prose.claims.filter(({ outcome }) => outcome === "fails")).toEqual([]);
  expect(prose.printed.filter(isNoisy).map(({ key }) => key)).toEqual([]);
  for (const [, text] of posts) expect(text.match(SPOILT)?.[0]).toBeUndefined();
  return Object.fromEntries(posts);
}

const QUIET = { ...SMALL_SAMPLE, drift: 0, noise: "independent", noiseSd: 0.015 };

/** A sample whose cells have been changed, or dropped by returning an empty list. */
function altered(options, change, { described = true } = {}) {
  const { snapshot, dataset } = generateSample(options);
  const cells = snapshot.cells.flatMap((cell) => change(cell, dataset));
  return { snapshot: { ...snapshot, cells, published: [] }, dataset: described ? dataset : undefined };
}

describe("a planted effect", () => {
  it("in the lab under test is named, and called a jump", async () => {
    const { front, first, second } = await readPosts({ sample: generateSample({ ...QUIET, step: 6 }) });
    expect(front).toMatch(new RegExp(`^${FOCUS} does better than expected.*That does not show tuning`));
    expect(first).toMatch(new RegExp(`${FOCUS} gains [56]\\.\\d ± 0\\.\\d .* more than other labs`));
    expect(second).toContain("looks like a jump at release");
  });

  it("in another lab names that lab", async () => {
    const posts = await readPosts({ sample: generateSample({ ...QUIET, step: 6, lab: LAB_NAMES[1] }) });
    expect(posts.front).toMatch(new RegExp(`${LAB_NAMES[1]}\\b[^.]* that bar`));
    expect(posts.front).not.toContain(`${FOCUS} does better`);
    expect(posts.first).toContain(`${FOCUS} has no clear step`);
  });

  it("that is a curve is not called a jump", async () => {
    const { second } = await readPosts({ sample: plant({ ...QUIET, step: 0, curve: 0.6 }) });
    expect(second).toContain("It does not look like one.");
  });
});

describe("too little to go on", () => {
  const SMALL = { models: 24, benchmarks: 8, step: 0, rawRows: false };
  const isPre = (cell) => cell.modelDate <= cell.benchmarkDate;

  it("in a single wild pre cell gives no figure on the front page", async () => {
    let kept = 0;
    const { front, first, second } = await readPosts(
      altered({ ...QUIET, step: 0 }, (cell, { labs }) => {
        if (!labs.merge[FOCUS].includes(cell.lab) || !isPre(cell)) return cell;
        return kept++ === 0 ? { ...cell, score: 0.99 } : [];
      }),
    );
    for (const text of [front, first, second]) expect(text).toMatch(/too little evidence/);
    expect(front).not.toMatch(/\d ± \d/);
  });

  it("where no model is older than a benchmark that it took says why", async () => {
    const { first } = await readPosts(altered(SMALL, (cell) => ({ ...cell, benchmarkDate: "2001-06-01" })));
    expect(first).toMatch(/too little evidence.*No model has scores both/);
  });

  it("where all models share one release date stops nothing", async () => {
    const { front } = await readPosts(altered(SMALL, (cell) => ({ ...cell, modelDate: "2024-06-01" })));
    expect(front).not.toMatch(/does (better|worse) than expected/);
  });

  it("without dates gives the index and the affinities, and says what to add", async () => {
    const undated = (cell) => ({ ...cell, modelDate: NO_DATE, benchmarkDate: NO_DATE });
    const { front, first } = await readPosts(
      altered({ ...QUIET, step: 0, affinity: 3 }, undated, { described: false }),
    );
    expect(front).toMatch(
      /a typical affinity is about \d\.\d points, and knowing them helps.*release date for each model.*for each benchmark/,
    );
    expect(first).toMatch(/Without a release date for every model and benchmark, these scores cannot say/);
    expect(first).not.toMatch(/Rung [0-5]:/);
  });

  it("without labs gives the common step, and compares no labs", async () => {
    const { front, first } = await readPosts(
      altered(SMALL, (cell) => ({ ...cell, lab: NO_LAB }), { described: false }),
    );
    expect(front).toMatch(/points abler on benchmarks.*no finding either way.*The lab that made each model/);
    expect(first).not.toContain("A step for each lab");
  });
});
