import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import { loadProject } from "../../analysis/config/project.ts";
import { formatValue } from "../../src/prose/format.ts";
import { checkProvenance } from "../../src/review/data/provenance.ts";
import { checkClaims, decideClaims } from "../../src/review/verify/claims.ts";
import { checkResults } from "../../src/review/verify/results.ts";
import { checkSite } from "../../src/review/verify/site.ts";
import { runCli } from "../support/cli.ts";
import { readFiles, temporaryFolder, writeFiles } from "../support/project.ts";
import { REPORT, STUDY } from "./fixtures.ts";

const root = writeFiles(mkdtempSync(join(tmpdir(), "eci-test-")), REPORT);
const site = join(root, "dist");
const PAGE = "post/index.html";
const report = {};

beforeAll(async () => {
  expect(runCli(["build", "--base", "/a/b/", "--threads", "1"], { cwd: root })).toMatchObject({ status: 0 });
  Object.assign(report, await readArtifacts(site));
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A copy of a folder in which each file named has been through its function. */
function tampered(edits, source = site) {
  const copy = temporaryFolder();
  cpSync(source, copy, { recursive: true });
  for (const [file, change] of Object.entries(edits)) {
    const text = readFileSync(join(copy, file), "utf8");
    expect(change(text), `the edit of ${file}`).not.toBe(text);
    writeFileSync(join(copy, file), change(text));
  }
  return copy;
}

const verify = (dir, cwd = root) => runCli(["verify", dir, "--threads", "1"], { cwd });
const messagesOf = ({ mismatches }) => mismatches.map(({ file, message }) => `${file}: ${message}`).join("\n");

describe("the command", () => {
  it("passes an honest site without the cache, and says what it takes on trust", () => {
    const { status, stdout, stderr } = verify(site);
    expect(stdout).toMatch(
      /^note: The cells are not said to be a listed snapshot.*\nChecked 2 values, 2 tables, 1 claim;.*\nTolerance: .*\nVerified/,
    );
    expect(stderr).toContain("1 computed, 0 from the cache");
    expect(status).toBe(0);
  });

  it("catches a forgery that changes pages, artifacts and hashes consistently", () => {
    const forge = (text) => text.replace(/\b72\b(?=[<, ]|"[,}])/g, "99");
    const rehash = (text) => text.replace(report.manifest.studies.step.codeHash, "0".repeat(64));
    const edits = { "results/values.json": forge, "results/claims.json": forge, "results/manifest.json": rehash };
    const { status, stdout } = verify(tampered({ ...edits, [PAGE]: forge, "numbers/index.html": forge }));
    expect(stdout).toContain("results/values.json: step.cells is 99; recomputed, it is 72.");
    expect(stdout).toContain('post/index.html: step.cells: the page prints "99", not "72".');
    expect(stdout).toContain("differs from the code that built it: 1 study changed (step)");
    expect(status).toBe(1);
  });

  it("catches changed cells, by their hash and by what they give", () => {
    const snapshot = JSON.parse(readFileSync(join(report.folder, "cells.json"), "utf8"));
    snapshot.cells[20].score /= 2;
    const { status, stdout } = verify(tampered({ "cells.json": () => JSON.stringify(snapshot) }, report.folder));
    expect(stdout).toMatch(/cells\.json: The cells do not have the hash[\s\S]*values\.json: step\.contrast is /);
    expect(stdout).toContain("not a listed snapshot, so whether they are real scores must be taken on trust");
    expect(status).toBe(1);
  });

  it("runs no code from the folder, even from inside it", () => {
    const project = writeFiles(temporaryFolder(), {
      ...REPORT,
      "content/studies/step.ts": STUDY.replace("cells.length", "cells.slice().length"),
    });
    const [folder, trace] = [join(project, "download"), join(project, "ran")];
    cpSync(report.folder, folder, { recursive: true });
    const trap = `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(trace)}, ""); export default {};`;
    writeFiles(folder, { "report.config.ts": trap, "content/studies/step.ts": trap });
    const before = readFiles(folder);
    expect(verify(".", folder)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("differs from the code that built it"),
    });
    expect(existsSync(trace)).toBe(false);
    expect(readFiles(folder)).toEqual(before);
  });
});

describe("pages", () => {
  function check(edits) {
    const claims = decideClaims(report.prose.claims, report.prose.claims, report);
    return checkSite(tampered(edits), { results: report, claims, printed: report.prose.printed, ownSite: site });
  }
  const marked = (key) => new RegExp(`<(a|span)[^>]*data-key="${key}"[^>]*>([^<]*)</\\1>`);
  const z = () => formatValue(report.values["step.contrast"], "z").replace("−", "");

  it.each([
    ["a number in the text", (html) => html.replace(">72<", ">27<"), /step\.cells: the page prints "27", not "72"/],
    [
      "a number in a formula",
      (html) => html.replaceAll(`>${z()}<`, ">9.99<"),
      /step\.contrast: the page prints "−?9\.99"/,
    ],
    [
      "a number whose marker is stripped",
      (html) => html.replace(marked("step.cells"), "27"),
      /prints "We fit 27 scores.*not "We fit 72/,
    ],
    [
      "a name whose marker is stripped",
      (html) => html.replace(marked("manifest.settings.focus"), "Cedar"),
      /1 use of manifest\.settings\.focus, but the pages mark 0/,
    ],
    ["a constant", (html) => html.replace("95%", "99%"), /with 99% intervals/],
    [
      "a new sentence with a number",
      (html) => html.replace("</main>", "<p>It gained 4.2 points.</p></main>"),
      /prints 4\.2, which is neither a result/,
    ],
    [
      "a cell of a figure's table",
      (html) => html.replace(/(<table [^>]*data-table="step.labs".*?<tr data-row=.*?<td>)[^<]*/s, "$18.88"),
      /step\.labs, row \d, step: the page prints "8\.88"/,
    ],
    ["a mark in a chart", (html) => html.replace(/(class="chart"[\s\S]*?translate\()/, "$19"), /The chart labs is not/],
    [
      "a claim's outcome",
      (html) => html.replace('data-outcome="reworded"', 'data-outcome="holds"'),
      /shows the claim ahead as "holds"/,
    ],
    ["a claim's sentence", (html) => html.replace("is not far", "is far"), /The claim ahead reads .*is far ahead/],
    [
      "a claim whose marker is stripped",
      (html) => html.replace('data-claim="ahead"', "").replace("is not far", "is far"),
      /The claim ahead is gone/,
    ],
  ])("catches %s", (_, change, message) => expect(messagesOf(check({ [PAGE]: change }))).toMatch(message));

  it("catches changes to the pages that are not posts, and to a figure's downloads", () => {
    const found = check({
      "data/index.html": (html) => html.replace("72 scores", "720 scores"),
      "figures/labs.csv": (csv) => csv.replace(/(Cedar,)[^,]*/, "$15"),
    });
    expect(messagesOf(found)).toMatch(/^data\/index\.html: .*720 scores.*\nfigures\/labs\.csv: Line 4 has "Cedar,5,/);
  });

  it("catches a number that only an attribute holds", () => {
    const found = check({ [PAGE]: (html) => html.replace('width="14"', 'width="41"') });
    expect(messagesOf(found)).toMatch(/^post\/index\.html: Its markup has .*width="41"/);
  });

  it("names a file that it cannot read for numbers, if it differs", () => {
    const found = check({ "favicon.svg": (svg) => `${svg}<!-- -->` });
    expect(found.notes).toEqual([expect.stringMatching(/not as this project writes them.*favicon\.svg/)]);
  });

  it("points out other words without taking them for a wrong number, and passes other line ends", () => {
    const found = check({
      [PAGE]: (html) => html.replace("We fit", "We use"),
      "data/index.html": (html) => html.replaceAll("\n", "\r\n"),
    });
    expect(found.mismatches).toEqual([]);
    expect(found.notes[0]).toMatch(/1 passage that this project's page does not.*We use 72/);
  });
});

describe("artifacts", () => {
  function check(change) {
    const copy = structuredClone(report);
    change(copy);
    return messagesOf({ mismatches: checkResults(report, copy) });
  }

  it.each([
    ["a value", ({ values }) => (values["step.contrast"].value += 0.005), /^values\.json: step\.contrast is/],
    ["an error", ({ values }) => (values["step.contrast"].se *= 0.99), /^values\.json: The se of step\.contrast/],
    [
      "a label",
      ({ values }) => (values["step.contrast"].label = "A gain"),
      /^values\.json: The label of step\.contrast/,
    ],
    [
      "a value that nothing computes",
      ({ values }) => (values.extra = { value: 1 }),
      /extra is 1, but no study here computes it/,
    ],
    ["a value left out", ({ values }) => delete values["step.cells"], /step\.cells is missing/],
    [
      "a table's cell",
      ({ tables }) => (tables["step.labs"].rows[1].step += 0.01),
      /^tables\/step\.labs\.json: Row 2, step/,
    ],
    ["a row left out", ({ tables }) => tables["step.labs"].rows.pop(), /It has 2 rows; recomputed, it has 3/],
    ["a false excuse", ({ manifest }) => (manifest.unavailable.step = "No data."), /says that step is unavailable/],
    ["nothing in the sixth digit", ({ values }) => (values["step.contrast"].value *= 1 + 1e-5), /^$/],
  ])("catches %s", (_, change, message) => expect(check(change)).toMatch(message));

  it("tests a claim that the project does not have by the test that it carries", () => {
    const claims = report.prose.claims.map((claim) => ({ ...claim, outcome: "holds", wording: 0 }));
    const found = checkClaims({ claims, printed: [] }, decideClaims(claims, [], report), [], report);
    expect(messagesOf(found)).toContain(
      'is recorded as "holds" (wording 1), but its tests give "reworded" (wording 2)',
    );
    expect(found.notes).toEqual([expect.stringContaining("not as in this project's posts")]);
  });

  it("confirms cells against the list of snapshots, and exposes others under a listed date", async () => {
    const snapshot = JSON.parse(readFileSync(join(report.folder, "cells.json"), "utf8"));
    const project = await loadProject(root);
    const statusWith = async (listing) => {
      const origin = { kind: "listed", date: "2026-01-01", reconstruction: false };
      return (await checkProvenance(snapshot, origin, { snapshots: [{ date: origin.date, ...listing }] }, project))
        .status;
    };
    expect(await statusWith({ cellsHash: report.manifest.cellsHash })).toBe("confirmed");
    expect(await statusWith({ cellsHash: "0".repeat(64) })).toBe("false");
    expect(await statusWith({})).toBe("unconfirmed");
  });
});
