import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { findBrowser } from "../../src/pdf/browser.ts";
import { readDestinations } from "../../src/pdf/destinations.ts";
import { CONFIG, POST, REPORT } from "../review/fixtures.ts";
import { runCli } from "../support/cli.ts";
import { configFile, makeProject, writeFiles } from "../support/project.ts";
import { brokenLinks, read, runIn, succeeds } from "./support.ts";

const FILLER = "Words fill this sheet and spill over onto the next one.\n\n".repeat(110);
const sections = (...names) => names.map((name) => `## ${name}\n\n${FILLER}`).join("");
const WIDE = `|${" Unbreakable |".repeat(14)} Rightmost |\n|${"---|".repeat(15)}\n|${" a |".repeat(15)}\n`;
const LONG_TITLE = "A title that is much too long to fit on one line of a sheet";
const FILES = {
  ...REPORT,
  "report.config.ts": configFile({
    ...CONFIG,
    site: { title: 'A "tiny" </style> report', url: "https://example.org/" },
  }),
  "content/posts/post.mdx": `${POST}\n${sections("Method", "Findings")}A remark.<Note>It ends with {step.cells}</Note>\n\n${WIDE}`,
  "content/pages/more.mdx": `# ${LONG_TITLE}\n\nSee [the findings](/post/#findings).\n\n${sections("Method")}`,
};

describe("without a browser", () => {
  const env = { PATH: "", ECI_BROWSER: "", PLAYWRIGHT_BROWSERS_PATH: join(tmpdir(), "no-browsers") };

  it.skipIf(process.platform !== "linux").each([["pdf"], ["build", "--pdf"]])(
    "%s says how to get one, before any study runs",
    (...args) => {
      const cwd = makeProject(REPORT);
      const { status, stderr } = runCli(args, { cwd, env });
      expect(stderr).toMatch(
        /^error: A PDF is printed by a browser, and none was found\.\n.*playwright-core@[\d.]+ install chromium\n$/,
      );
      expect([status, existsSync(join(cwd, "dist"))]).toEqual([1, false]);
    },
  );

  it("names a browser that was asked for and is not there", () => {
    expect(() => findBrowser({ ECI_BROWSER: "/no/chrome" })).toThrow('"/no/chrome", but there is no such file');
  });
});

it("replaces no file that is not a PDF", () => {
  const cwd = makeProject(REPORT);
  expect(runCli(["pdf", "--out", "scores.csv"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not end in .pdf"),
  });
  expect(readdirSync(cwd).sort()).toEqual(["content", "report.config.ts", "scores.csv"]);
});

describe("build --pdf", () => {
  const root = writeFiles(mkdtempSync(join(tmpdir(), "eci-test-")), FILES);
  const [site, file] = [join(root, "dist"), join(root, "dist/report.pdf")];
  const raw = () => readFileSync(file, "latin1");

  /** The text of each sheet, as Poppler reads it. */
  function sheets(test) {
    if (spawnSync("pdftotext", ["-v"]).error) test.skip("Poppler's pdftotext is not installed");
    return execFileSync("pdftotext", ["-layout", file, "-"], { encoding: "utf8" }).split("\f").slice(0, -1);
  }

  beforeAll(() => void succeeds(runIn(root)("build", "--pdf", "--base", "/a/b/")));
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  it("links the paper from the site", () => {
    expect(read(site, "post/index.html")).toContain('href="/a/b/report.pdf"');
    expect(brokenLinks(site, "/a/b/")).toEqual([]);
  });

  it("has a title page with the data's hash, and a number on every other sheet", (test) => {
    const [first, ...rest] = sheets(test);
    expect(first).toContain('A "tiny" </style> report');
    expect(first).toContain(JSON.parse(read(site, "results/manifest.json")).cellsHash);
    expect(rest.map((sheet) => Number(/(\d+)\s*$/.exec(sheet)[1]))).toEqual(rest.map((_, index) => index + 2));
  });

  it("gives each heading's true page in the contents, even where two pages share an id", (test) => {
    const all = sheets(test);
    const listed = [...all[1].matchAll(/(Method|Findings) +(\d+)$/gm)].map(([, name, page]) => [name, Number(page)]);
    const found = all.flatMap((sheet, index) =>
      [...sheet.matchAll(/(Method|Findings)$/gm)].map(([, name]) => [name, index + 1]),
    );
    expect(listed).toHaveLength(3);
    expect(listed).toEqual(found);
    expect(all.length).toBeGreaterThan(10);
  });

  it("loses neither the end of a note nor the side of a wide table", (test) => {
    expect(sheets(test).join("")).toMatch(/Rightmost[\s\S]*It ends with 72/);
  });

  it("has bookmarks, vector figures, and links that lead into the paper or to the site", () => {
    const bookmarks = [...raw().matchAll(/\/Title \((.*)\)\n\/Dest/g)].map(([, title]) => title);
    expect(bookmarks).toEqual(
      expect.arrayContaining(["Contents", "Steps", LONG_TITLE, expect.stringMatching(/^[\d. ]*Findings$/)]),
    );
    expect(raw().includes("/Subtype /Image")).toBe(false);
    const inner = [...raw().matchAll(/\/Dest \/([\w-]+)/g)].map(([, id]) => id);
    expect(Object.keys(readDestinations(readFileSync(file))).sort()).toEqual([...new Set(inner)].sort());
    const outer = [...raw().matchAll(/\/URI \(([^)]*)\)/g)].map(([, address]) => address);
    expect(outer).toContain("https://example.org/a/b/numbers/#step.contrast");
    expect(
      outer.filter((address) => !address.startsWith("https://example.org/a/b/") || address.includes("/post/")),
    ).toEqual([]);
  });
});
