import { describe, expect, it } from "vitest";
import { BASE, eventually, PHONE, useSite } from "../support/browser.ts";
import { startCli } from "../support/cli.ts";
import { configFile, tinyTable, writeFiles } from "../support/project.ts";
import { pageFaults } from "./page-checks.ts";
import { downloadCells } from "./suites/explorer.ts";

const bare = tinyTable().replace(/^([^,]+),[^,]+,[^,]+,([^,]+),[^,]+/gm, "$1,$2");

const site = useSite(async (folder, scratch) => {
  const cwd = writeFiles(`${scratch}/report`, {
    "scores.csv": `${bare}Model 1,Test 7,\nLoner,Test 1,0.5\nLoner,Test 2,0.4\n`,
    "report.config.ts": configFile({ studies: ["data", "base"].map((id) => `eci-report/studies/${id}`) }),
    "content/pages/index.mdx": "# Scores\n\nThere are {data.cells}.\n",
  });
  const { status, output } = await startCli(["build", "--base", BASE, "--out", folder], { cwd }).ended;
  expect(status, output).toBe(0);
});

describe("on scores without dates or labs", () => {
  it("the explorer shows the cells, and says what a refit would need", async () => {
    const page = await site.open("explore/?side=pre&benchmark=test+2", { viewport: PHONE });
    await eventually(page.locator("#cell-count")).toHaveText("12 of 72 cells");
    await eventually(page.locator("#residual-chart svg")).toContainText("capability");
    await eventually(page.locator("#refit + .notice")).toContainText("release dates");
    await eventually(page.locator("#filters label:visible")).toHaveText([/^Model/, /^Benchmark/]);
    expect(await page.locator("#explorer").innerText()).not.toMatch(/NaN|undefined|unknown|Gap|\bpost\b|\bLab\b/);
    const [first] = await downloadCells(page);
    expect(Object.keys(first)).toEqual(["model", "benchmark", "score", "fitted", "residual", "index"]);
    expect(await pageFaults(page)).toEqual([]);
  });

  it("the page on the data counts each drop, and says nothing of Epoch, of labs or of dates that it lacks", async () => {
    const page = await site.open("data/");
    const text = await page.locator("main").innerText();
    expect(text).toContain("Of the 75 results in the input, 3 were dropped.");
    expect(text).toMatch(/no score\s+1\n.*too few benchmarks\s+2\n/);
    expect(text).toContain("Two models anchor the index");
    expect(text).not.toMatch(/Epoch|\bECI\b|cannot anchor|Models released|counts as a lab|NaN|undefined/);
    expect(await pageFaults(page)).toEqual([]);
  });
});
