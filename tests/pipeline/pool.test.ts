import fc from "fast-check";
import { expect, it } from "vitest";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import { loadProject } from "../../analysis/config/project.ts";
import { SharedBatch } from "../../analysis/pipeline/batch.ts";
import { recompute } from "../../analysis/pipeline/compute.ts";
import { readInputs } from "../../analysis/pipeline/inputs.ts";
import { writeAnalysis } from "../../src/analyse.ts";
import { configFile, makeProject, readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";
import { drawingStudy, run, studyFile } from "./fixtures.ts";

const DRAWING = { "content/studies/a.ts": drawingStudy("a"), "content/studies/b.ts": drawingStudy("b") };

async function write(computed) {
  const folder = temporaryFolder();
  await writeAnalysis(folder, { ...computed, prose: { claims: [], printed: [] } });
  return folder;
}

it("writes the same bytes on one thread and four, cold and warm, from shuffled rows in a deeper folder", async () => {
  // A package in CommonJS, whose path esbuild writes into the bundle.
  const head = 'import { twoSidedP } from "eci-report/study";';
  const files = { ...DRAWING, "content/studies/p.ts": studyFile("p", 'c.value("p", twoSidedP(1.96));', { head }) };
  const [header, ...rows] = tinyTable().trim().split("\n");
  const shuffled = [header, ...rows.map((_, index) => rows[(index * 35) % rows.length])].join("\n");
  const root = makeProject(files);
  const deeper = writeFiles(`${temporaryFolder()}/two/down`, {
    ...files,
    "report.config.ts": configFile(),
    "scores.csv": shuffled,
  });

  const cold = readFiles(await write(await run(root)));
  expect(Object.keys(cold)).toContain("tables/a.draws.json");
  expect(readFiles(await write(await run(root)))).toEqual(cold);
  expect(readFiles(await write(await run(deeper, { threads: 4 })))).toEqual(cold);
});

it("gives each study draws of its own, which another study leaves alone and the seed changes", async () => {
  const root = makeProject({ "content/studies/b.ts": DRAWING["content/studies/b.ts"] });
  const draws = ({ tables }, id) => tables[`${id}.draws`].rows.map(({ draw }) => draw);
  const alone = draws(await run(root), "b");
  const together = await run(writeFiles(root, DRAWING), { cache: false, threads: 2 });
  expect(draws(together, "b")).toEqual(alone);
  expect(draws(together, "a").filter((draw) => alone.includes(draw)).length).toBeLessThan(3);
  const reseeded = await run(writeFiles(root, { "report.config.ts": configFile({ seed: 2 }) }));
  expect(draws(reseeded, "b")).not.toEqual(alone);
});

it("recomputes from the artifacts alone, whatever the config now says", async () => {
  const root = makeProject(DRAWING);
  const folder = await write(await run(root, { quick: true, focus: "cedar" }));
  writeFiles(root, { "report.config.ts": configFile({ seed: 9, data: "gone.csv" }) });
  const { manifest, values, tables } = await readArtifacts(folder);
  const again = await recompute(await loadProject(root), manifest, await readInputs(folder), { threads: 1 });
  expect(again).toEqual({ manifest: { ...manifest, notices: again.manifest.notices }, values, tables });
});

it("throws a task's earliest error into the study, and keeps a reused buffer's results apart", async () => {
  const head = `import { Unavailable } from "eci-report/study";
const picky = { name: "picky", prepare: () => (item) => { if (item >= 40) throw new Unavailable("Item " + item + "."); } };
const reusing = { name: "reusing", prepare: () => { const buffer = [0]; return (item) => Object.assign(buffer, [item]); } };`;
  const body = `const items = Array.from({ length: 100 }, (_, index) => index);
    const [, copies] = await Promise.all([c.part("a.picky", () => c.map(picky, null, items)), c.map(reusing, null, items)]);
    c.value("a.total", copies.reduce((sum, [item]) => sum + item, 0));`;
  const root = makeProject({
    "content/studies/a.ts": studyFile("a", body, { head, fields: "tasks: [picky, reusing]," }),
  });
  const { manifest, values } = await run(root, { threads: 3 });
  expect(manifest.unavailable).toEqual({ "a.picky": "Item 40." });
  expect(values["a.total"].value).toBe(4950);
});

it.each([
  ["c.upstream.none.value;", /a\.ts:4: The study "a" stopped\. TypeError: Cannot read/],
  ["c.snapshot.cells.reverse();", /a\.ts:4: .*inputs cannot be changed/s],
  ["await c.map(task, { f() {} }, [1]);", /a\.ts:4: .*cross threads/],
  ["process.exit(0);", /The study "a" stopped.*thread ended/],
])("names the study and line when it does %s", async (body, message) => {
  const options = { head: 'const task = { name: "t", prepare: () => () => 1 };', fields: "tasks: [task]," };
  await expect(run(makeProject({ "content/studies/a.ts": studyFile("a", body, options) }))).rejects.toThrow(message);
});

it("stops a study that never ends when it is told to", async () => {
  const root = makeProject({ "content/studies/a.ts": studyFile("a", "for (;;);") });
  const controller = new AbortController();
  const reporter = { note() {}, progress: ({ type }) => type === "started" && controller.abort(new Error("Edited.")) };
  await expect(run(root, { reporter, signal: controller.signal })).rejects.toThrow("Edited.");
});

it("collects a batch in order, or its earliest error, however the chunks come back", () => {
  const property = fc.property(
    fc.array(fc.nat(60), { minLength: 1, maxLength: 200 }),
    fc.integer({ min: 1, max: 6 }),
    fc.infiniteStream(fc.nat()),
    (items, threads, choices) => {
      const batch = new SharedBatch({ task: "t", args: null, items: [...items.keys()], tolerant: false });
      const out = [];
      let whole = null;
      while (!whole) {
        while (out.length < threads && batch.itemsLeft > 0) out.push(batch.take(threads));
        const [chunk] = out.splice(choices.next().value % out.length, 1);
        const bad = chunk.items.find((index) => items[index] === 0);
        const worked = bad === undefined ? { outcomes: chunk.items } : { failure: bad };
        whole = batch.collect(chunk, worked, (choices.next().value % 50) / 1000);
      }
      expect(out).toEqual([]);
      expect(whole).toEqual(items.includes(0) ? { failure: items.indexOf(0) } : { outcomes: [...items.keys()] });
    },
  );
  fc.assert(property, { seed: 1 });
});
