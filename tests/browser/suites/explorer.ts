import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { readArtifacts } from "../../../analysis/artifacts/read.ts";
import { eventually, settle } from "../../support/browser.ts";
import { describeReal } from "../../support/real-data.ts";

export function tableOf(page, id) {
  return page.$$eval(`#${id} tbody tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export async function downloadCells(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download-cells")]);
  return parseCsv(readFileSync(await download.path()), { columns: true });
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

      await page.locator("#cell-table tbody button").first().click();
      await eventually(page.locator("#residual-chart .figure-title")).toContainText(best[0].model);
      await settle(page);
      const own = cells.filter(({ model }) => model === best[0].model);
      await eventually(page.locator("#residual-chart .mark-symbol").last().locator("path")).toHaveCount(own.length);
      await page.fill('#filters [name="model"]', "no such model");
      await eventually(page.locator("#cell-count")).toHaveText("No cell matches these filters.");
      expect(page.faults).toEqual([]);
    });

    it("refits to the published figures when untouched, and says what a subset lacks", async () => {
      const { values, manifest } = await readArtifacts(site.folder);
      const { focus, scale } = manifest.settings;
      const page = await site.open("explore/?benchmark=Gone");
      await eventually(page.locator("#explore-notice")).toContainText("Gone");
      for (const prefix of ["step", "drift"]) {
        await page.setChecked('#choices [name="drift"]', prefix === "drift");
        await settle(page);
        const summary = await tableOf(page, "refit-summary");
        const keys = ["focus", "others", "contrast"].map((key) => print(values[`${prefix}.${key}`]));
        expect(summary.map(([, , refitted]) => refitted)).toEqual(keys);
        const rows = [...summary, ...(await tableOf(page, "refit-steps"))];
        expect(rows.length).toBeGreaterThan(5);
        for (const [name, published, refitted, change] of rows)
          expect([name, refitted, change]).toEqual([name, published, "0.00"]);
      }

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
