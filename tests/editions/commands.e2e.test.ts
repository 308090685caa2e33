import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { boostedTable, CONFIG, POST, REPORT, STUDY } from "../review/fixtures.ts";
import { configFile, readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";
import { brokenLinks, read, runIn, succeeds, textOf } from "./support.ts";

const NOTE =
  "---\ncorrects: v1\n---\nWe misread a column, so [the contrast](/post/) is {step.contrast}, not {before.step.contrast}.";
const SCORES =
  '\n<Table id="scores" from="step.scores">\n  Scores.\n\n  | Model | Score |\n  |---|---|\n  | {model} | {score 4} |\n</Table>\n';
const FILES = { ...REPORT, "content/posts/post.mdx": `${POST}${SCORES}\nSee [what changed](/changes/).\n` };

const root = mkdtempSync(join(tmpdir(), "eci-test-"));
const [run, site] = [runIn(root), join(root, "dist")];

function copyOf(folder) {
  const copy = temporaryFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

// The first edition holds no scores. The second corrects it, and may hold them.
beforeAll(() => {
  writeFiles(root, { ...FILES, "old.csv": tinyTable() });
  succeeds(run("edition", "v1"));
  const config = configFile({ ...CONFIG, editions: { cells: true } });
  writeFiles(root, { "scores.csv": boostedTable(), "content/changes/v1.md": NOTE, "report.config.ts": config });
  succeeds(run("edition", "v2"));
  succeeds(run("build", "--base", "/a/b/"));
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

describe("a site with two editions", () => {
  it("breaks no link", () => expect(brokenLinks(site, "/a/b/")).toEqual([]));

  it("has single scores only in the edition that may carry them", () => {
    const score = tinyTable().split("\n")[2].split(",").at(-1);
    const holders = (name) =>
      Object.entries(readFiles(join(site, "editions", name))).flatMap(([file, text]) =>
        text.includes(`>${score}<`) || text.includes(`:${score}`) ? file : [],
      );
    expect(holders("v2")).toEqual(expect.arrayContaining(["post/index.html", "results/cells.json"]));
    expect(holders("v1")).toEqual([]);
    expect(textOf(site, "editions/v1/post")).toContain("single scores, which this edition does not carry");
  });

  it("shows the last edition's changes while the report is that edition", () => {
    expect(textOf(site, "changes")).toMatch(
      /since edition v1.*This is edition v2.*Correction to edition v1.*We misread.*not far ahead.*is far ahead/,
    );
    expect(textOf(site, "changes")).toBe(textOf(site, "editions/v2/changes"));
    expect(textOf(site, "data")).toContain("url = {/a/b/editions/v2/}");
  });

  it("leads from the corrected edition to its correction", () => {
    expect(read(site, "editions/v1/post/index.html")).toContain(
      '<a href="/a/b/editions/#v1">It has been corrected.</a>',
    );
    expect(textOf(site, "editions")).toMatch(/Edition v2.*Edition v1.*Correction to edition v1/);
    expect(read(site, "editions/feed.xml")).toContain("Edition v2, a correction");
  });
});

describe("what is refused", () => {
  it.each([
    ["a name that is taken", {}, ["v1"], /"v1" is taken/],
    ["--quick", {}, ["v3", "--quick"], /needs every replicate/],
    ["the sample", { "report.config.ts": configFile({ data: undefined }) }, ["v3"], /sample is not for publishing/],
    [
      "a claim with no true wording",
      { "content/pages/more.mdx": '<Claim id="no" test="step.cells < 0">None.</Claim>' },
      ["v3"],
      /"no" has no wording/,
    ],
    [
      "a table that repeats the scores unmarked",
      { "report.config.ts": configFile(CONFIG), "content/studies/step.ts": STUDY.replace("cellLevel: true", "") },
      ["v3"],
      /"step\.scores" repeats scores/,
    ],
  ])("%s, and no edition changes", (_, files, args, message) => {
    const copy = writeFiles(copyOf(root), files);
    expect(runIn(copy)("edition", ...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(readFiles(join(copy, "editions"))).toEqual(readFiles(join(root, "editions")));
  });

  it("a build with a damaged and a missing edition, which leaves the last site whole", () => {
    const copy = copyOf(root);
    writeFileSync(join(copy, "editions/v1/pages.zip.br"), "");
    rmSync(join(copy, "editions/v2"), { recursive: true });
    const before = readFiles(copy);
    expect(runIn(copy)("build")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/"v1" is damaged[\s\S]*"v2" is missing/),
    });
    expect(readFiles(copy)).toEqual(before);
  });
});

describe("verify", () => {
  it("passes the site, with its pages about editions", () => {
    expect(succeeds(run("verify", "dist")).stdout).toMatch(
      /^note: The cells.*\nnote: The editions that it serves \(v1, v2\).*\nChecked/,
    );
  });

  it("asks for the scores of an edition that has none, and says when other code made it", () => {
    const copy = writeFiles(copyOf(root), {
      "content/studies/step.ts": STUDY.replace("cells.length", "cells.length + 1"),
    });
    expect(runIn(copy)("verify", "editions/v1")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/v1 is as it was frozen, but.*\n.*--data/),
    });
    const { status, stdout } = runIn(copy)("verify", "editions/v1", "--data", "old.csv");
    expect(stdout).toMatch(
      /step\.cells is 72; recomputed, it is 73[\s\S]*^Edition v1 was made by other code.*1 study changed \(step\)/m,
    );
    expect(status).toBe(1);
  });

  it("passes an edition as the site serves it, and catches a page that was edited there", () => {
    expect(succeeds(run("verify", "dist/editions/v2")).stdout).toMatch(
      /^note: The cells.*\nChecked.*\n.*\nVerified: edition v2/,
    );
    const page = join(copyOf(join(site, "editions/v2")), "post/index.html");
    writeFileSync(page, readFileSync(page, "utf8").replace("is far", "is not"));
    const { status, stdout } = run("verify", join(page, "../.."));
    expect(stdout).toMatch(/post\/index\.html: It has .*is not ahead.*, but was frozen with .*is far ahead/);
    expect(status).toBe(1);
  });
});
