import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generateSample } from "../../analysis/data/sample.ts";
import { writeCsv } from "../../analysis/data/table/write.ts";
import { accessibilityFaults, overflowFaults } from "../browser/page-checks.ts";
import { BASE, eventually, PHONE, useSite } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { configFile, writeFiles } from "../support/project.ts";

const { cells } = generateSample({ models: 40, benchmarks: 12 }).snapshot;
const MARKUP = "=<img src=x onerror=alert(1)>";
const [first, second] = new Set(cells.map(({ benchmark }) => benchmark));
const SCORES = `${first}, 60%\n${second}, 55%`;

const site = useSite((folder, root) => {
  const rows = cells.map(({ model, lab, modelDate, benchmark, score }) => {
    return { model: model === cells[0].model ? MARKUP : model, lab, model_date: modelDate, benchmark, score };
  });
  writeFiles(root, {
    "scores.csv": writeCsv(rows),
    "report.config.ts": configFile({ studies: ["eci-report/studies/index"] }),
    "content/pages/index.mdx": "# A report\n",
    "new.txt": SCORES,
  });
  const { status, stderr } = runCli(["build", "--quick", "--base", BASE, "--out", folder], { cwd: root });
  expect(status, stderr).toBe(0);
});

const models = () => JSON.parse(readFileSync(join(site.folder, "results/tables/index.models.json"), "utf8")).rows;
const shown = (page) => page.locator("#model-table tbody tr:visible th");
const place = (...args) => runCli(["place", ...args], { cwd: site.scratch });

describe("/leaderboard/", () => {
  it("reads without JavaScript, and says nothing of Epoch on another's table", async () => {
    const page = await site.open("leaderboard/", { javaScriptEnabled: false });
    expect(await shown(page).allTextContents()).toEqual(models().map(({ model }) => model));
    await eventually(page.locator("#index-over-time svg:visible")).toHaveCount(1);
    await eventually(page.locator("form:visible", { has: page.locator("select, textarea") })).toHaveCount(0);
    expect(await page.locator("main").innerText()).not.toMatch(/Epoch|ECI|publish/);
  });

  it("sorts, filters and downloads, and keeps the choices in its address", async () => {
    const page = await site.open("leaderboard/");
    const { lab } = models()[0];
    await page.locator("#model-table").getByRole("button", { name: "Released" }).click();
    await page.selectOption("[name=lab]", lab);
    const expected = models()
      .filter((row) => row.lab === lab)
      .sort((a, b) => b.date.localeCompare(a.date))
      .map(({ model }) => model);
    await page.reload();
    await eventually(shown(page)).toHaveText(expected);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download-models")]);
    expect(
      readFileSync(await download.path(), "utf8")
        .trim()
        .split("\n"),
    ).toHaveLength(1 + expected.length);
    expect(readFileSync(join(site.folder, "leaderboard/models.csv"), "utf8")).toContain(`'${MARKUP}`);
    expect(page.loaded.some((response) => response.url().includes("index.draws"))).toBe(false);
    expect(page.faults).toEqual([]);
  });

  it("compares two models and places a new one as the command does, on a phone", async () => {
    const page = await site.open("leaderboard/", { viewport: PHONE, colorScheme: "dark" });
    await page.selectOption("[name=first]", MARKUP);
    await page.selectOption("[name=second]", models().find(({ model }) => model !== MARKUP).model);
    await eventually(page.locator("#comparison")).toContainText(/The probability that .* is ahead of .* is .*%/);
    await eventually(page.locator("#comparison")).toContainText(MARKUP);

    await page.fill("[name=scores]", `${SCORES}\n${first}x, 3%`);
    await page.click("#place-form [type=submit]");
    await eventually(page.locator("#placement")).toContainText(
      `Line 3: No benchmark of the index is named "${first}x"`,
    );
    await page.fill("[name=scores]", SCORES);
    await page.click("#place-form [type=submit]");
    const headline = place("new.txt", "--from", site.folder).stdout.split("\n").slice(0, 2).join(" ");
    await eventually(page.locator("#placement p").first()).toHaveText(headline);
    expect([...page.faults, ...(await overflowFaults(page)), ...(await accessibilityFaults(page))]).toEqual([]);
  });
});

describe("eci-report place", () => {
  it("prints the same JSON from the analysis as from a built site", () => {
    const { status, stdout } = place("new.txt", "--quick", "--format", "json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      models: models().length + 1,
      scores: [{ score: 0.6 }, { score: 0.55 }],
    });
    expect(place("new.txt", "--from", site.folder, "--format", "json").stdout).toBe(stdout);
  });

  it("fails with the cause, and prints no result", () => {
    writeFiles(site.scratch, { "one.txt": `${first}, 60%` });
    for (const [file, cause] of [
      ["one.txt", /one.txt: .*at least two/],
      ["none.txt", /no such file/],
    ]) {
      const { status, stdout, stderr } = place(file, "--from", site.folder);
      expect([status, stdout]).toEqual([1, ""]);
      expect(stderr).toMatch(cause);
    }
  });

  it("warns where the sampler missed its standard", () => {
    const copy = join(site.scratch, "missed");
    cpSync(join(site.folder, "results"), copy, { recursive: true });
    const values = JSON.parse(readFileSync(join(copy, "values.json"), "utf8"));
    values["index.converged"].value = false;
    writeFiles(copy, { "values.json": JSON.stringify(values) });
    expect(place("new.txt", "--from", copy).stdout).toMatch(/missed its standard/);
  });
});
