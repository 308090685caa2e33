import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "node-html-parser";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { numeralsInText } from "../../src/prose/numerals.ts";
import { checkPrintedNumbers, spreadMarks } from "../../src/prose/printed.ts";
import { generatedRoutes } from "../../src/site/registry.ts";
import { thingPages } from "../../src/things/addresses.ts";
import { standingOfLab } from "../../src/things/standing.ts";
import { render } from "../site/fixture.ts";
import { readFiles, writeFiles } from "../support/project.ts";
import { ODD, oddSnapshot, runThings } from "./fixture.ts";

const BASE = "/a/b/";
const HOME = "# Home\n\nSee [the labs](/labs/) and [the models](/models/).\n";
const bare = (cell) => ({ ...cell, lab: "unknown", modelDate: "", benchmarkDate: "", sourceKind: null });

function builtSite(makeResults) {
  const root = mkdtempSync(join(tmpdir(), "eci-things-"));
  const site = { page: (path) => parse(site.files[`${path.slice(1)}index.html`]).querySelector("main") };
  beforeAll(async () => {
    const results = await makeResults();
    const source = { root: writeFiles(root, { "content/pages/index.mdx": HOME }), results };
    const routes = generatedRoutes(source).filter(({ view }) => !["Explore", "Data"].includes(view));
    await render({ ...source, carried: {}, profile: { routes, publisher: "The Institute" } }, join(root, "out"), BASE);
    Object.assign(site, { results, files: readFiles(join(root, "out")), ...thingPages(results) });
    site.paths = Object.keys(site.files).filter((path) => /^(models|labs|benchmarks|embed)\//.test(path));
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  test("every number is marked and equals the results", () => {
    let checked = 0;
    for (const path of site.paths.filter((path) => !path.startsWith("embed"))) {
      const outcome = checkPrintedNumbers(site.files[path], site.results);
      expect(outcome.mismatches).toEqual([]);
      checked += outcome.checked;
      const main = spreadMarks(parse(site.files[path])).querySelector("main");
      for (const marked of main.querySelectorAll("[data-format], .thing, h1, svg, code, .figure-title"))
        marked.replaceWith(" ");
      const typed = numeralsInText(main.structuredText).filter(({ text }) => !/^9[05]%$/.test(text));
      expect(typed, path).toEqual([]);
      expect(main.structuredText, path).not.toMatch(/undefined|null|NaN|false(?! alarms)|\[object/);
    }
    expect(checked).toBeGreaterThan(500);
  });

  test("every link leads to a file, and the sitemap and search know every page but the embeds", () => {
    for (const path of site.paths) {
      const page = parse(site.files[path]);
      for (const { attrs } of page.querySelectorAll("[href^='/'], [src^='/']")) {
        const target = (attrs.href ?? attrs.src)
          .replace(BASE, "")
          .replace(/#.*/, "")
          .replace(/(^|\/)$/, "$1index.html");
        expect(target in site.files, `${path}: ${target}`).toBe(true);
      }
      const [route, isListed] = [path.replace("index.html", ""), !/^embed|^models\/a-b\//.test(path)];
      expect(site.files["sitemap.xml"].includes(`${BASE}${route}<`), route).toBe(isListed);
      expect(site.files["search.json"].includes(`"/${route}"`), route).toBe(isListed);
    }
  });
  return site;
}

describe("with dates, labs and awkward names", () => {
  const site = builtSite(() => runThings(oddSnapshot(), { focus: "__proto__" }));

  test("each name is the text of its own page's heading, and its index links to it", () => {
    for (const [kind, names] of Object.entries(ODD)) {
      for (const name of names) {
        const path = site.pathOf(kind, name);
        expect(site.page(path).querySelector("h1").textContent).toBe(name);
        expect(site.page(`/${kind}s/`).querySelector(`td a[href="${BASE}${path.slice(1)}"]`).textContent).toBe(name);
      }
    }
    expect(site.paths.filter((path) => parse(site.files[path]).querySelector("img"))).toEqual([]);
  });

  test("an address that several names would share leads to each of them", () => {
    const names = site
      .page("/models/a-b/")
      .querySelectorAll("td:first-child a")
      .map(({ textContent }) => textContent);
    expect(names.sort()).toEqual(["A B", "a-b", "a/b"]);
  });

  test("a model's page has each of its scores, marked pre or post by the dates", () => {
    const cells = oddSnapshot().cells.filter(({ model }) => model === "a/b");
    const rows = site.page(site.pathOf("model", "a/b")).querySelectorAll("tbody tr");
    expect(
      rows
        .map(({ children }) => `${children[0].textContent} ${children[1].textContent} ${children[5].textContent}`)
        .sort(),
    ).toEqual(
      cells
        .map(
          (cell) =>
            `${cell.benchmark} ${(100 * cell.score).toFixed(1)}% ${cell.modelDate > cell.benchmarkDate ? "post" : "pre"}`,
        )
        .sort(),
    );
  });

  test("a lab's page gives the rule's finding, and answers yes to every check only if the rule names it", () => {
    for (const { lab, standing } of site.results.tables["verdict.labs"].rows.filter(({ lab }) => lab !== "unknown")) {
      const page = site.page(site.pathOf("lab", lab));
      expect(page.querySelector(".verdict").textContent).toContain(standingOfLab(site.results, lab).join(" "));
      const answers = page.querySelectorAll(".checks strong").map(({ textContent }) => textContent);
      expect(answers.every((answer) => answer === "Yes.")).toBe(standing === "named");
      expect(answers[0] === "No.").toBe(standing === "too little evidence");
    }
  });

  test("a figure's tooltips link its names, and its embed names the publisher and the finding", () => {
    const { links } = JSON.parse(site.files["figures/benchmark--constructor.json"]);
    expect(Object.entries(links)).toContainEqual(["__proto__", "/labs/proto/"]);
    expect(site.page("/labs/proto/").querySelector(".figure-embed code").textContent).toContain(
      `<iframe src="${BASE}embed/lab--proto/"`,
    );
    const embed = site.page("/embed/lab--proto/");
    expect(embed.textContent).toContain("Analysis by The Institute");
    expect(embed.textContent).toContain(standingOfLab(site.results, "__proto__")[0]);
    expect(embed.querySelector("figcaption a").attrs.href).toBe(`${BASE}labs/proto/#lab--proto`);
  });
});

describe("without dates or labs, and with few pages", () => {
  const snapshot = oddSnapshot();
  const site = builtSite(() =>
    runThings({ ...snapshot, cells: snapshot.cells.map(bare) }, { config: { thingPages: 5 } }),
  );

  test("the rest stay in the table", () => {
    const page = site.page("/models/");
    expect(["tbody tr", "tbody a"].map((selector) => page.querySelectorAll(selector).length)).toEqual([60, 5]);
    expect(page.textContent).toContain("thingPages");
  });

  test("pages show what there is, and say what the rest needs", () => {
    const first = (kind) => site.page(site.pathOf(kind, site.directory[kind][0][0]));
    expect(first("model").textContent).not.toMatch(/Pre or post|released|Run by/);
    expect(first("benchmark").querySelectorAll(".chart svg")).toHaveLength(2);
    expect(first("benchmark").querySelector(".notice").textContent).toContain("release dates");
    expect(site.page("/labs/").textContent).toContain("do not say which lab");
  });
});
