import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "node-html-parser";
import { afterAll, beforeAll, expect, test } from "vitest";
import { checkPrintedNumbers } from "../../src/prose/printed.ts";
import { NO_RAW_ROWS, ODD_LAB } from "../prose/fixture.ts";
import { readFiles, temporaryFolder } from "../support/project.ts";
import { makeSite, RESULTS, render } from "./fixture.ts";

const BASE = "/a/b/";
const root = mkdtempSync(join(tmpdir(), "eci site é-"));
let files: Record<string, string>;

const page = (route) => parse(files[`${route}index.html`]);
const post = () => page("part-1/");
const texts = (parent, selector) => parent.querySelectorAll(selector).map(({ textContent }) => textContent.trim());
const pagePaths = () => Object.keys(files).filter((path) => path.endsWith(".html"));

beforeAll(async () => {
  const options = { ...(await makeSite(root)), siteUrl: "https://example.org", title: "Tiny" };
  for (const name of ["one", "two"]) await render(options, join(root, name), "a/b");
  files = readFiles(join(root, "one"));
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

test("two builds give the same files, and leave nothing behind", () => {
  expect(readFiles(join(root, "two"))).toEqual(files);
  expect(readdirSync(join(root, ".eci-report"))).toEqual([]);
  expect(Object.keys(files).filter((path) => files[path].includes(root))).toEqual([]);
});

test("each post and page has a route and a place in the navigation", () => {
  const routes = ["404.html", ...["about/", "data/", "", "numbers/", "part-1/"].map((route) => `${route}index.html`)];
  expect(pagePaths()).toEqual(routes);
  expect(texts(post(), "nav[aria-label=Pages] a")).toEqual(["Part 1", "About"]);
  expect([files["extra.txt"], files["results/values.json"]]).toEqual(["Mine.", expect.stringContaining("step.focus")]);
});

test("under a base path, every link and asset leads to a file, and every fragment to an id", () => {
  const addresses = pagePaths().flatMap((path) =>
    parse(files[path])
      .querySelectorAll("[href], [src]")
      .map((element) => ({
        element,
        url: new URL(element.attrs.href ?? element.attrs.src, `http://site${BASE}${path}`),
      })),
  );
  expect(addresses.length).toBeGreaterThan(60);
  for (const { element, url } of addresses) {
    if (url.host !== "site") {
      expect(element.tagName === "A" || element.attrs.rel === "canonical", url.href).toBe(true);
      continue;
    }
    const target = files[url.pathname.slice(BASE.length).replace(/(^|\/)$/, "$1index.html")];
    expect(url.pathname.startsWith(BASE) && target !== undefined, url.href).toBe(true);
    if (url.hash) expect(target, url.href).toContain(`id="${url.hash.slice(1)}"`);
  }
  const styles = Object.entries(files).flatMap(([path, text]) => (path.endsWith(".css") ? [text] : []));
  const fonts = [...styles.join("").matchAll(/url\("\.\/([^)]+)"\)/g)].map(([, address]) => address);
  expect(fonts.length).toBeGreaterThan(20);
  expect(fonts.filter((address) => !(`assets/${address}` in files))).toEqual([]);
});

test("no page has a repeated id or a link inside a link", () => {
  for (const path of pagePaths()) {
    const ids = parse(files[path])
      .querySelectorAll("[id]")
      .map(({ id }) => id);
    expect(ids).toEqual([...new Set(ids)]);
    expect(files[path]).not.toMatch(/<a [^>]*>(?:(?!<\/a>).)*<a /);
  }
});

test("every printed number equals its artifact, and a changed one is caught", () => {
  const html = files["part-1/index.html"];
  expect(checkPrintedNumbers(html, RESULTS)).toEqual({ checked: 17, mismatches: [] });
  const forged = html.replaceAll("2.91", "2.19").replace("−0.40 ± 0.60", "+0.40 ± 0.60");
  expect(checkPrintedNumbers(forged, RESULTS).mismatches).toEqual([
    'step.focus: the page prints "2.19", not "2.91"',
    'step.labs, row 0, step: the page prints "+0.40 ± 0.60", not "−0.40 ± 0.60"',
  ]);
  expect(checkPrintedNumbers(html.replace("<mn>2.91<", "<mn>2.19<"), RESULTS).mismatches).toEqual([
    "step.focus: a formula's drawing, MathML and TeX do not say the same",
  ]);
});

test("numbers in formulas read back right, and prices, braces and names stay text", () => {
  const printed = texts(post(), ".equation [data-key]").map((text) => text.replaceAll("\u00a0", " "));
  expect(printed).toEqual(["0.001", "−1.5", "1,200", "12%", ODD_LAB]);
  expect(texts(post(), "h1, title")).toEqual([`${ODD_LAB} gains · Tiny`, `${ODD_LAB} gains`]);
  const { textContent } = post().querySelector("main");
  for (const text of ["It’s “$5 and $10” in {braces}.", "At $5 and $10 {each}.", "$5 and $10 {cell}"]) {
    expect(textContent).toContain(text);
  }
});

test("a number links to its facts", () => {
  const { href } = post().querySelector(".lede a").attrs;
  expect(href).toBe(`${BASE}numbers/#step.focus`);
  expect(texts(page("numbers/").getElementById("step.focus"), "td")).toEqual([
    "The focus lab's step step.focus",
    "1.54321 ECI points Standard error 0.53",
  ]);
  expect(page("numbers/").textContent).toContain(NO_RAW_ROWS);
});

test("a folded table keeps its caption in sight, and links to the facts of its source", () => {
  const figure = post().getElementById("labs");
  expect(figure.childNodes.map(({ tagName }) => tagName)).toEqual(["FIGCAPTION", "DETAILS"]);
  expect(figure.querySelector("figcaption a").attrs.href).toBe(`${BASE}numbers/#table:step.labs`);
  expect(texts(page("numbers/").getElementById("table:step.labs"), "td")).toContain("step.labs.json, 3 rows");
});

test("a claim with no true wording is marked", () => {
  expect(texts(post(), "[data-outcome=fails]")).toEqual(["It falls. does not hold on these data"]);
});

test("every page has the banners and the credit, and a post its sources", () => {
  for (const path of pagePaths()) {
    expect(texts(parse(files[path]), ".banner").join(" ")).toMatch(/^Quick build\. Sim.* Reconstructed data\. These/);
    expect(texts(parse(files[path]), "footer")[0]).toContain("Data: Its Makers, The Hub, CC-BY 4.0.");
  }
  expect(texts(post(), ".post-front")[0]).toMatch(/A\. Writer · 2 October 2026.*Its Makers, The Hub/s);
  expect(texts(post(), ".references li")).toEqual(["C. F. J. Wu (1986). Resampling."]);
});

test("the data page says what was dropped, and lists the artifacts", () => {
  const cells = texts(page("data/"), "td");
  expect(cells).toEqual(
    expect.arrayContaining(["The row has no score", "1,200", "cells.json", "tables/step.labs.json"]),
  );
  expect(texts(page("data/"), "dd")).toContain("0123456789abcdef");
});

test("a post is described to search engines, citation managers and link previews", () => {
  const meta = (name) => post().querySelector(`meta[name="${name}"], meta[property="${name}"]`).attrs.content;
  expect(meta("citation_title")).toBe(`${ODD_LAB} gains`);
  expect([meta("citation_author"), meta("citation_publication_date")]).toEqual(["A. Writer", "2026/10/02"]);
  expect(meta("og:image")).toBe("https://example.org/a/b/cards/part-1.png");
  const card = readFileSync(join(root, "one/cards/part-1.png"));
  expect([card.readUInt32BE(16), card.readUInt32BE(20)]).toEqual([1200, 630]);
  expect(files["sitemap.xml"]).toContain("<loc>https://example.org/a/b/part-1/</loc>");
  expect(files["search.json"]).toContain("/part-1/");
});

test("the script that every page loads is small", () => {
  const scripts = Object.keys(files).filter((path) => /^assets\/page.*\.js$/.test(path));
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.reduce((sum, path) => sum + gzipSync(files[path]).length, 0)).toBeLessThan(15_000);
});

test("faults in the prose stop the rendering, and are all reported", async () => {
  const options = await makeSite(temporaryFolder());
  const outDir = join(options.root, "out");
  writeFileSync(join(options.root, "content/pages/about.mdx"), 'Typed 7.\n\n<V k="gone" />');
  await expect(render(options, outDir)).rejects.toThrow(/about\.mdx:1: The numeral.*about\.mdx:3: Unknown key/s);
  expect(existsSync(outDir)).toBe(false);
});
