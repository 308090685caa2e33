import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { thingPages } from "../../../src/things/addresses.ts";
import { eventually, settle } from "../../support/browser.ts";
import { describeReal } from "../../support/real-data.ts";

export function tableOf(page, id) {
  return page.$$eval(`#${id} tbody tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export async function downloadCells(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download-cells")]);
  return parseCsv(readFileSync(await download.path()), { columns: true });
}

function formOf(page, id) {
  return page.$eval(`#${id}`, (form) => Object.fromEntries(new FormData(form)));
}

/** All that the explorer shows, with the state of every control. */
async function viewOf(page) {
  await settle(page);
  const controls = await page.$$eval("#explorer :is(input, select)", (all) =>
    all.map((one) => [one.value, one.checked]),
  );
  return [(await page.locator("#explorer").innerText()).replace(/in \d+ ms/, ""), controls];
}

function leaveOut(page, name) {
  return page.locator(".picker-list").getByLabel(name, { exact: true });
}

const print = ({ value, se }) => `${value.toFixed(2).replace("-0.00", "0.00").replace("-", "−")} ± ${se.toFixed(2)}`;

export function describeExplorer(site) {
  const cellsOf = () => JSON.parse(readFileSync(join(site.folder, "results/cells.json"), "utf8")).cells;

  describe("the explorer", () => {
    it("filters, sorts and downloads the cells, and keeps all of it in the address", async () => {
      const cells = cellsOf();
      const { benchmark } = cells.find((cell) => cell.modelDate > cell.benchmarkDate && cell.modelDate >= "2024-06-01");
      const wanted = cells.filter(
        (cell) => cell.benchmark === benchmark && cell.modelDate > cell.benchmarkDate && cell.modelDate >= "2024-06-01",
      );
      const page = await site.open("explore/");
      await eventually(page.locator("#cell-count")).toContainText(`of ${cells.length.toLocaleString("en")} cells`);
      await page.selectOption('#filters [name="benchmark"]', benchmark);
      await page.selectOption('#filters [name="side"]', "post");
      await page.fill('#filters [name="from"]', "2024-06-01");
      await page.locator('th[data-column="score"] button').dblclick();
      await eventually(page.locator("#curve-chart svg")).toBeVisible();
      await eventually(page).toHaveURL(/sort=-score/);

      const downloaded = await downloadCells(page);
      const best = wanted.toSorted((a, b) => b.score - a.score);
      expect(downloaded.map(({ model, score }) => [model, Number(score)])).toEqual(
        best.map(({ model, score }) => [model, score]),
      );
      const table = await tableOf(page, "cell-table");
      expect(table.map(([model]) => model)).toEqual(best.slice(0, 20).map(({ model }) => model));

      await page.reload();
      await settle(page);
      expect(await tableOf(page, "cell-table")).toEqual(table);

      await page.getByRole("button", { name: `Show only ${best[0].model}`, exact: true }).click();
      await eventually(page.locator("#cell-count")).toHaveText(/^1 of/);
      expect(await formOf(page, "filters")).toMatchObject({ model: best[0].model, benchmark, side: "post" });
      await page.click("#clear-filters");
      await page.fill('#filters [name="model"]', best[0].model);
      await eventually(page.locator("#residual-chart .figure-title")).toContainText(best[0].model);
      await settle(page);
      const own = cells.filter(({ model }) => model === best[0].model);
      await eventually(page.locator("#residual-chart .chart")).toHaveAttribute(
        "aria-label",
        RegExp(`for ${own.length} cells`),
      );
      // Each dot is a stroke of no length, and the key adds up to two.
      const dots = (await page.locator("#residual-chart svg").innerHTML()).match(/h0(?![.\d])/g).length;
      expect([0, 1, 2]).toContain(dots - own.length);
      await page.fill('#filters [name="model"]', "no such model");
      await eventually(page.locator("#cell-count")).toHaveText("No cell matches these filters.");
      expect(page.faults).toEqual([]);
    });

    it("refits to the published figures when untouched, and says what a subset lacks", async () => {
      const { values, manifest } = await readArtifacts(site.folder);
      const { focus, scale } = manifest.settings;
      const page = await site.open("explore/?benchmark=Gone");
      await eventually(page.locator("#explore-notice")).toContainText("Gone");
      const headings = { step: "steps only", affinity: "with affinities", drift: "with drift" };
      for (const [prefix, heading] of Object.entries(headings)) {
        await page.setChecked('#choices [name="affinities"]', prefix === "affinity");
        if (prefix === "drift") await page.check('#choices [name="drift"]');
        await settle(page);
        await eventually(page.locator("th.published")).toHaveText(Array(2).fill(`Published, ${heading}`));
        await eventually(page.locator("#refit-chart")).toContainText(`Published, ${heading}`);
        await eventually(page.locator("#verdict-text")).toContainText(print(values["affinity.contrast"]));
        const label = await page.locator("#verdict-label").textContent();
        expect(label.startsWith("Stands out")).toBe(values["verdict.named"].value.includes(focus));
        const summary = await tableOf(page, "refit-summary");
        const keys = ["focus", "others", "contrast"].map((key) => print(values[`${prefix}.${key}`]));
        expect(summary.map(([, , refitted]) => refitted)).toEqual(keys);
        const rows = [...summary, ...(await tableOf(page, "refit-steps"))];
        expect(rows.length).toBeGreaterThan(5);
        for (const [name, published, refitted, change] of rows)
          expect([name, refitted, change]).toEqual([name, published, "0.00"]);
      }

      await page.locator("#refit-summary a.value").last().click();
      await eventually(page.getByRole("dialog")).toContainText("drift.contrast");
      await page.keyboard.press("Escape");

      const [[, , before]] = await tableOf(page, "refit-summary");
      await page.fill('#choices [name="cutoff"]', "0.5");
      await settle(page);
      expect((await tableOf(page, "refit-summary"))[0][2]).not.toBe(before);
      const [other] = (await tableOf(page, "refit-steps")).find(([lab]) => lab !== focus);
      await page.selectOption('#choices [name="focus"]', other);
      await eventually(page.locator("#refit-summary")).toContainText(`Step of ${other}`);
      await eventually(page).toHaveURL(/focus=.*&drift=1&cutoff=0.5/);

      await leaveOut(page, scale.high.model).check();
      await eventually(page.locator("#refit-status")).toContainText(`${scale.high.model}, which anchors the scale`);
      await eventually(page.locator("#refit-estimates")).toBeHidden();
      await page.click("#reset-choices");
      await eventually(page.locator("#refit-summary")).toContainText(print(values["step.contrast"]));
      await eventually(page).toHaveURL(`${site.url}explore/`);
      expect(page.faults).toEqual([]);
    });

    it("goes Back and Forward through every kind of choice, a typed name or a drag being one step", async () => {
      const { scale } = (await readArtifacts(site.folder)).manifest.settings;
      const cell = cellsOf().find(({ benchmark }) => benchmark !== scale.pinned);
      const page = await site.open("explore/");
      const steps = [
        () => page.selectOption('#filters [name="benchmark"]', cell.benchmark),
        () => page.locator('#filters [name="model"]').pressSequentially(cell.model.slice(0, 3)),
        () => page.click('th[data-column="score"] button'),
        () => page.click("#clear-filters"),
        () => page.check('#choices [name="affinities"]'),
        () => page.selectOption('#choices [name="focus"]', { index: 1 }),
        () => leaveOut(page, cell.benchmark).check(),
        () => page.click("#reset-choices"),
        async () => {
          for (const value of ["0.1", "0.2"]) await page.fill('#choices [name="cutoff"]', value);
          await eventually(page).toHaveURL(/cutoff=0.2/);
        },
      ];
      const views = [await viewOf(page)];
      for (const step of steps) {
        await step();
        views.push(await viewOf(page));
      }
      for (const view of views.slice(0, -1).toReversed()) {
        await page.goBack();
        expect(await viewOf(page)).toEqual(view);
      }
      for (const view of views.slice(1, 4)) {
        await page.goForward();
        expect(await viewOf(page)).toEqual(view);
      }
      expect(page.faults).toEqual([]);
    });

    it("takes names in any letter case, says too little evidence in words, and links names to their pages", async () => {
      const results = await readArtifacts(site.folder);
      const { lab } = results.tables["verdict.labs"].rows.find(({ lab, p }) => p === null && lab !== "unknown");
      const { benchmark, model } = cellsOf().find((cell) => cell.lab === lab);
      const typed = { lab: lab.toUpperCase(), benchmark: benchmark.toLowerCase(), focus: lab.toLowerCase() };
      const page = await site.open(`explore/?${new URLSearchParams({ ...typed, model: model.toUpperCase() })}`);
      await eventually(page.locator("#explore-notice")).toBeHidden();
      expect(await formOf(page, "filters")).toMatchObject({ lab, benchmark });
      await eventually(page.locator("#verdict-label")).toHaveText("Too little evidence");
      expect((await tableOf(page, "refit-summary")).join()).not.toContain("±");

      const { pathOf } = thingPages(results);
      const paths = Object.entries({ model, benchmark, lab }).map(
        ([kind, name]) => site.url + pathOf(kind, name).slice(1),
      );
      const linksIn = (part) => page.$$eval(`${part} a`, (links) => links.map(({ href }) => href));
      expect(await linksIn("#cell-table tbody")).toEqual(paths);
      await page.locator("#residual-chart .chart").press("Home");
      expect(await linksIn("#residual-chart .chart-tooltip")).toEqual(paths.slice(0, 2));
    });

    const lose = (route) => route.abort();
    it.each([
      ["the scores never arrive", "**/cells.json", lose, /scores could not be downloaded/],
      ["the scores are not there", "**/cells.json", (route) => route.fulfill({ status: 404 }), /status 404/],
      ["the scores are cut short", "**/cells.json", (route) => route.fulfill({ body: '{"cells":[' }), /damaged/],
      ["the scores are nonsense", "**/cells.json", (route) => route.fulfill({ json: { cells: [1] } }), /solver failed/],
      ["its script never arrives", "**/explorer.*.js", lose, /code could not be downloaded/],
      ["the solver never arrives", "**/solver.*.js", lose, /solver could not be downloaded/],
    ])("says so in a sentence when %s", async (_, address, answer, sentence) => {
      const page = await site.open("data/");
      await page.context().route(address, answer);
      await page.goto(`${site.url}explore/`);
      await eventually(page.locator("#explore-failure")).toBeVisible();
      expect(await page.locator("main").innerText()).toMatch(sentence);
      expect(await page.locator("main").innerText()).not.toMatch(/Loading|Error|JSON|fetch|undefined/);
    });

    it("keeps its tables when the charts' code never arrives", async () => {
      const page = await site.open("data/");
      await page.context().route("**/draw*.js", lose);
      await page.goto(`${site.url}explore/`);
      await eventually(page.locator("#residual-chart .notice")).toBeVisible();
      await eventually(page.locator("#refit-summary")).toContainText("±");
      await eventually(page.locator("#explore-failure")).toBeHidden();
    });
  });

  describeReal("the page on September's scores", () => {
    it("says how they were reconstructed and rescaled, and which labs are merged or blank", async () => {
      const page = await site.open("data/");
      const blank = new Set(cellsOf().flatMap(({ model, lab }) => (lab === "unknown" ? model : [])));
      const text = await page.locator("main").innerText();
      const facts = [/table of 1 October.*Claude Opus 5\.5 on FrontierCode/, /guessing gets 0/, /“Google DeepMind”/];
      for (const fact of facts) expect(text).toMatch(fact);
      const listed = await page.locator("#labs + ul details").textContent();
      expect([...blank].filter((model) => listed.includes(model))).toHaveLength(18);
    });
  });

  describeReal("the explorer on September's scores", () => {
    it("gives a Google step of 1.13 without DeepSWE and 2.08 without ProofBench", async () => {
      const page = await site.open("explore/?without-benchmark=DeepSWE");
      const step = page.locator("#refit-summary tbody tr").first().locator("> *");
      await eventually(step).toHaveText([/Google/, "1.54 ± 0.53", /^1\.13 ±/, /^−0\.4/]);
      await leaveOut(page, "DeepSWE").uncheck();
      await leaveOut(page, "ProofBench").check();
      await eventually(step.nth(2)).toHaveText(/^2\.08 ±/);
    });
  });
}
