import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findProject, loadProject } from "../../analysis/config/project.ts";
import { resolveSettings } from "../../analysis/config/resolve.ts";
import { configSchema } from "../../analysis/config/schema.ts";
import { PACKAGE_ROOT } from "../../analysis/core/package.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { loadData } from "../../analysis/pipeline/data.ts";
import { configFile, makeProject, temporaryFolder } from "../support/project.ts";

const withConfig = (text) => loadProject(makeProject({ "report.config.ts": text }));
const resolve = async (config, options) => loadData(await withConfig(configFile(config)), options);

describe("reading the config", () => {
  it("reports every fault at once, each with its line", async () => {
    const error = await withConfig(`import { defineConfig } from "eci-report/config";
export default defineConfig({
  // seed: 3,
  seed: "7",
  fokus: "Acorn",
  site: { url: "example.org" },
  scale: { low: { model: "Model 1" } },
  ridges: { step: -1 },
  input: { minBenchmark: 3, dateOrder: "dmy" },
});`).catch((thrown) => thrown);
    expect(error.message.split("\n").sort()).toEqual([
      '  Did you mean "focus"?',
      '  Did you mean "minBenchmarks"?',
      'report.config.ts:4: seed must be a number, not "7".',
      "report.config.ts:5: There is no setting fokus.",
      'report.config.ts:6: site.url must be a whole address, such as "https://example.org/".',
      "report.config.ts:7: scale.low.value is missing.",
      "report.config.ts:8: ridges.step must be above 0, not -1.",
      "report.config.ts:9: There is no setting input.minBenchmark.",
      'report.config.ts:9: input.dateOrder must be "day-first" or "month-first" or "year-first", not "dmy".',
    ]);
  });

  it.each([
    ["export default {\n  seed: 1\n  focus: 2 }", /report.config.ts:3:3: Expected "}"/],
    ["export const config = {};", /no default export/],
    ["export default { focus: Google };", /report.config.ts: .*Google is not defined/],
    ['import x from "./gone.ts"; export default x;', /report.config.ts:1:15: Could not resolve/],
  ])("explains a config that does not load (%#)", async (text, message) => {
    await expect(withConfig(text)).rejects.toThrow(message);
  });

  it("finds the project from a folder inside it, and borrows the package's report outside any", async () => {
    const root = makeProject();
    mkdirSync(join(root, "content/posts"), { recursive: true });
    expect(await findProject(join(root, "content/posts"))).toMatchObject({ root, home: root, borrowed: false });
    const elsewhere = temporaryFolder();
    const borrowed = await findProject(elsewhere);
    expect(borrowed).toMatchObject({ root: PACKAGE_ROOT, home: elsewhere, borrowed: true });
    expect(borrowed.scratch.startsWith(PACKAGE_ROOT)).toBe(false);
  });
});

describe("settings", () => {
  it("are chosen from the data where nobody set them, with a notice", async () => {
    const { settings, facts, credit, notices } = await resolve({});
    expect(settings.scale).toMatchObject({ unit: "index", pinned: "Test 1" });
    expect(settings.scale.low.model).toMatch(/^Model [1-4]$/);
    expect(settings.scale.high.model).toMatch(/^Model (9|1[0-2])$/);
    expect(settings.labs.main).toEqual(["Acorn", "Birch Labs", "Cedar"]);
    // Models 1 to 10 have both kinds of cell, and Birch Labs made four of them.
    expect(settings.focus).toBe("Birch Labs");
    expect([facts, credit]).toEqual([{}, null]);
    expect(notices).toHaveLength(4);
  });

  it("take the data's spelling, and a merged lab by any of its names", async () => {
    const config = {
      focus: "Cedar",
      labs: { merge: { Trees: ["acorn", "BIRCH LABS"] }, reassign: { "model 2": "Dune" }, main: ["dune"] },
      scale: { low: { model: "model 1", value: 0 }, high: { model: "MODEL 12", value: 10 }, pinned: "test 3" },
    };
    const { settings, notices } = await resolve(config, { focus: "birch labs" });
    expect(settings).toMatchObject({
      focus: "Trees",
      labs: { merge: { Trees: ["Acorn", "Birch Labs"] }, reassign: { "Model 2": "Dune" }, main: ["Dune", "Trees"] },
      scale: { low: { model: "Model 1" }, high: { model: "Model 12" }, pinned: "Test 3" },
    });
    expect(notices).toEqual([]);
  });

  it("that the data lack are all reported, with the likely name", async () => {
    const config = {
      labs: { merge: { Trees: ["Acron"] }, reassign: { "Modl 1": "Cedar" } },
      scale: { high: { model: "Model 112", value: 150 }, pinned: "Winogrande" },
    };
    const { problems } = await resolve(config, { focus: "Birch" }).catch((error) => error);
    expect(problems.map(({ message, hint }) => `${message} ${hint}`)).toEqual([
      'labs.reassign: the data have no model "Modl 1". Did you mean "Model 1"?',
      'labs.merge: the data have no lab "Acron". Did you mean "Acorn"?',
      '--focus: the data have no lab "Birch". Did you mean "Birch Labs"?',
      'scale.high: the data have no anchor model "Model 112". Did you mean "Model 11"?',
      expect.stringMatching(/^scale.pinned: the data have no benchmark "Winogrande". The benchmarks are Test 1, /),
    ]);
  });

  const anchors = (low, high, value = 150) => ({
    scale: { low: { model: low, value: 100 }, high: { model: high, value } },
  });

  it.each([
    [anchors("Model 1", "Model 1"), /both anchors are "Model 1"/],
    [anchors("Model 1", "Model 9", 100), /must be below/],
    [{ labs: { merge: { A: ["Acorn"], B: ["Acorn"] } } }, /"Acorn" is under both "A" and "B"/],
  ])("must agree with each other (%#)", async (config, message) => {
    await expect(resolve(config)).rejects.toThrow(message);
  });

  it.each([
    [() => true, "No model has"],
    [({ lab }) => lab === "Cedar", "No model of Cedar has"],
    [({ lab }) => lab !== "Cedar", "No model outside Cedar has"],
  ])("warn when no step can be estimated or compared (%#)", (isLate, opening) => {
    const cells = generateSample({ models: 12, benchmarks: 6 }).snapshot.cells.map((cell) => {
      const lab = cell.model < "H" ? "Cedar" : "Dune";
      return { ...cell, lab, modelDate: isLate({ lab }) ? "2030-01-01" : cell.modelDate };
    });
    const { notices } = resolveSettings(configSchema.parse({ focus: "Cedar" }), cells, { dataset: null });
    expect(notices[0]).toContain(opening);
  });

  it("warn of anchors that look swapped", async () => {
    expect((await resolve(anchors("Model 12", "Model 1"))).notices.join()).toMatch(/runs backwards/);
  });
});
