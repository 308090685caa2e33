import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import { unpack } from "../../src/editions/archive.ts";
import { REPORT, STUDY } from "../review/fixtures.ts";
import { readFiles, writeFiles } from "../support/project.ts";
import { describeReal, ROOT, realData } from "../support/real-data.ts";
import { brokenLinks, read, runIn, succeeds, textOf } from "./support.ts";

const CONFIG = `import epoch from "./epoch/index.ts";
export default ${JSON.stringify({ site: { url: "https://example.org/" }, studies: ["./content/studies/*"], snapshotFolders: [realData()], asOf: "snapshot" }).replace("{", "{ datasets: [epoch], ")};`;

const WITH_OTHERS = STUDY.replace("run({ snapshot,", 'uses: ["others"],\n  run({ others, snapshot,').replace(
  '    value("step.cells"',
  '    value("step.others", others.length);\n$&',
);

describeReal("September, frozen, and the report moved to November", () => {
  const root = mkdtempSync(join(tmpdir(), "eci-test-"));
  const [run, site] = [runIn(root), join(root, "dist")];
  const [stored, served] = [root, site].map((home) => join(home, "editions/2026-09"));
  const before = {};

  beforeAll(() => {
    const snapshots = JSON.parse(read(ROOT, "snapshots.json"));
    const onSnapshot = (current) => ({ "snapshots.json": JSON.stringify({ ...snapshots, current }) });
    cpSync(join(ROOT, "content/epoch"), join(root, "epoch"), { recursive: true });
    writeFiles(root, {
      ...REPORT,
      "report.config.ts": CONFIG,
      "content/studies/step.ts": WITH_OTHERS,
      ...onSnapshot("2026-09-29"),
    });
    succeeds(run("build"));
    before.text = textOf(site, "post");
    succeeds(run("edition", "2026-09"));
    before.files = readFiles(stored);
    writeFiles(root, onSnapshot("2026-11-18"));
    succeeds(run("build", "--strict", "--base", "/a/b/"));
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  it("keeps the edition's numbers and sentences, while the report's move on", () => {
    // The figure's downloads and its snippet for embedding are the edition's own, and follow the last paragraph.
    const prose = (text) => text.slice(0, text.indexOf("The contrast is", text.indexOf("far ahead")));
    expect(prose(before.text)).toMatch(/We fit 2,843 scores of Google.*1\.54 ± 0\.51.*not far ahead/);
    expect(prose(textOf(served, "post"))).toBe(prose(before.text));
    expect(textOf(site, "post")).toContain("We fit 2,895 scores");
    expect(readFiles(stored)).toEqual(before.files);
  });

  it("breaks no link under the new base", () => {
    expect(brokenLinks(site, "/a/b/")).toEqual([]);
    expect(Object.values(readFiles(served)).filter((text) => /~(site-root|edition-address)~/.test(text))).toEqual([]);
  });

  it("names DeepSWE as the cause of the change", () => {
    expect(textOf(site, "changes")).toMatch(/What changed since edition 2026-09.*cause.*DeepSWE/);
  });

  it("gives the edition's lasting address to cite", () => {
    expect(textOf(served, "data")).toContain("url = {https://example.org/a/b/editions/2026-09/}");
    expect(textOf(site, "data")).toContain("https://example.org/a/b/editions/2026-09/");
  });

  it("reads no snapshot later than its own", async () => {
    expect((await readArtifacts(stored)).values["step.others"].value).toBe(0);
    expect((await readArtifacts(site)).manifest.others.map(({ date }) => date)).toEqual(["2026-09-29", "2026-10-01"]);
    expect(JSON.parse(read(stored, "edition.json")).asOf).toBe("2026-09-29");
  });

  it("holds none of the scores", async () => {
    const { cells } = JSON.parse(read(site, "results/inputs/others.json"))[0].snapshot;
    const all = [
      ...Object.values(before.files),
      ...Object.values(unpack(stored)).map((bytes) => Buffer.from(bytes)),
    ].join();
    const numbers = new Set(all.match(/\b0\.\d{5}\b/g));
    const telling = cells.map(({ score }) => String(score)).filter((score) => score.length === 7);
    expect(telling.length).toBeGreaterThan(500);
    // Another number may equal a score by chance.
    expect(telling.filter((score) => numbers.has(score)).length).toBeLessThan(5);
    expect(Object.keys((await readArtifacts(stored)).tables)).toEqual(["step.labs"]);
  });

  it("verifies the edition from the project's copy of September", () => {
    const { status, stdout } = run("verify", "editions/2026-09");
    expect(stdout).toMatch(
      /^note: The cells are the reconstruction of 2026-09-29.*\nChecked.*\n.*\nVerified: edition 2026-09 is as/,
    );
    expect(status).toBe(0);
  });
});
