import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { writeArtifacts } from "../../analysis/artifacts/write.ts";
import { buildScorecard, prepareScorecard } from "../../src/cli/scorecard/build.ts";
import { readEvaluation } from "../../src/scorecard/folder.ts";
import { accessibilityFaults, overflowFaults } from "../browser/page-checks.ts";
import { describePages } from "../browser/suites/pages.ts";
import { BASE, PHONE, useSite } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";

const NOTE = "=1+1 <img src=x onerror=alert(1)></td><script>alert(2)</script> & {x} $5";
const NAME = "A$B {x} <b>, with a name that runs to all of sixty characters";

const inScratch = (...parts) => join(site.scratch, ...parts);
const cli = (...args) => startCli(args, { cwd: site.scratch, env: { XDG_CACHE_HOME: inScratch("cache") } }).ended;

function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  expect(text).toContain(from);
  writeFileSync(
    file,
    text.replaceAll(from, () => to),
  );
}

// The starter, outside any project, with one awkward name and one awkward note.
const site = useSite(async (folder) => {
  expect(await cli("init", "--scorecard", "sheets")).toMatchObject({ status: 0 });
  for (const name of ["runs", "grades"]) edit(inScratch("sheets", `${name}.csv`), "Notional Newt", `"${NAME}"`);
  edit(inScratch("sheets/grades.csv"), "Two percentages are swapped.", NOTE);
  const { status, output } = await cli(
    "scorecard",
    "sheets",
    "--out",
    folder,
    "--base",
    BASE,
    "--intervention-points",
    "2",
  );
  expect(status, output).toBe(0);
});

describePages(site);

describe("the scorecard's page", () => {
  it("opens a score down to its criteria and the grader's note, as text, without JavaScript", async () => {
    const page = await site.open("", { javaScriptEnabled: false });
    expect(await page.locator("[data-banner]").innerText()).toMatch(/fictional/);
    expect(await page.locator("main h2").first().innerText()).toMatch(/Findings/);
    const model = page.locator("details.model", { hasText: "Imaginary Ibis" });
    await model.locator("summary").first().click();
    const task = model.locator("details", { hasText: "Make a one-page infographic" });
    await task.locator("summary").click();
    expect(await task.locator(".grader-note").innerText()).toBe(NOTE);
    expect(await task.locator("tfoot").innerText()).toMatch(/Earned\s+7 of 10\s+Score\s+70\.0%/);
    expect(await page.locator("main img, .grades script, .grades b").count()).toBe(0);
    expect(await page.locator("#ranking-table tr").last().innerText()).toMatch(/Made-up Marten\s+Incomplete/);
  });

  it("is accessible and fits a phone with its grades open", async () => {
    const page = await site.open("", { viewport: PHONE, colorScheme: "dark" });
    // One model is enough, and the long name's has every kind of row.
    await page.locator("details.model", { hasText: NAME }).evaluate((model) => {
      for (const details of [model, ...model.querySelectorAll("details")]) details.open = true;
    });
    const faults = [...(await overflowFaults(page)), ...(await accessibilityFaults(page, { within: ".model[open]" }))];
    expect([...faults, ...page.faults]).toEqual([]);
  });
});

describe("the commands", () => {
  it("write the three kinds of key, at the cost of an intervention that was given", () => {
    const values = JSON.parse(readFileSync(join(site.folder, "results/values.json"), "utf8"));
    // 5 of 12 points less two interventions at 2 points each; then the mean with its other explorer's 6 of 12.
    expect(values["scorecard.fictional-ferret.task.build-an-explorer-of-model-releases"].value).toBeCloseTo(100 / 12);
    expect(values["scorecard.fictional-ferret.category.data-explorers"].value).toBeCloseTo(350 / 12);
    expect(Object.keys(values).filter((key) => key.endsWith(".overall"))).toHaveLength(4);
  });

  it("publish sheets in which a note is no formula, and which read back the same", () => {
    const carried = join(site.folder, "results/inputs");
    expect(parseCsv(readFileSync(join(carried, "grades.csv"))).flat()).toContain(`'${NOTE}`);
    expect(readEvaluation(carried).sheets).toEqual(readEvaluation(inScratch("sheets")).sheets);
  });

  it("leave the last site whole when a sheet is faulty, and keep the example from being published", async () => {
    const flags = { out: site.folder, base: "/", interventionPoints: 1 };
    cpSync(inScratch("sheets"), inScratch("faulty"), { recursive: true });
    edit(inScratch("faulty/events.csv"), "approval", "praise");
    await expect(buildScorecard(inScratch("faulty"), flags)).rejects.toThrow(/events.csv:2, column "kind"/);
    await expect(buildScorecard(inScratch("sheets"), { ...flags, strict: true })).rejects.toThrow(/fictional example/);
    await expect(buildScorecard(inScratch("sheets"), { ...flags, out: site.scratch })).rejects.toThrow(
      /holds the sheets/,
    );
    expect(existsSync(join(site.folder, "index.html"))).toBe(true);
  });

  it("diff two scorecards", async () => {
    const { artifacts } = await prepareScorecard(inScratch("sheets"), { interventionPoints: 12 });
    await writeArtifacts(inScratch("free"), artifacts);
    const { status, output } = await cli("diff", site.folder, "free", "--fail-on", "any");
    expect(status, output).toBe(1);
    expect(output).toContain("interventionPoints from 2 to 12");
    expect(output).toMatch(/Figures that changed[\s\S]*model-by-category/);
  });

  it("verify a site, naming a grade that was changed in the page and nothing else", async () => {
    cpSync(site.folder, inScratch("forged"), { recursive: true });
    const page = inScratch("forged/index.html");
    writeFileSync(page, readFileSync(page, "utf8").replace(/(data-table="grades" data-row="0"[^>]*>)\d/, "$19"));
    const { status, output } = await cli("verify", "forged");
    expect(status, output).toBe(1);
    const mismatches = output.split("\n").filter((line) => line.startsWith("mismatch"));
    expect(mismatches[0]).toMatch(/grades, row 0, earned: the page prints "9"/);
    expect(mismatches.filter((line) => !/prints.*9/.test(line))).toEqual([]);
  });
});
