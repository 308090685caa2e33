import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { parse } from "node-html-parser";
import { describe, expect, it } from "vitest";
import { frozenBase, OWN_ADDRESS, SITE_ROOT } from "../../src/editions/addresses.ts";
import { writeFeed } from "../../src/editions/feed.ts";
import { editionLabel } from "../../src/editions/label.ts";
import { checkNoteNames, readNote } from "../../src/editions/note.ts";
import { servedFiles, withoutNotice } from "../../src/editions/serve.ts";
import { refuseUnsound } from "../../src/site/strict.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { record, store } from "./support.ts";

const CHANGES = { since: "v1", changed: true, lead: "It moved.", sentences: [] };

describe("a served edition", () => {
  const page = (base, address) => `<body class="x"><a href="${base}post/">1.54</a> Cite ${address} $& é</body>`;
  const PAGE = page(frozenBase("v1"), OWN_ADDRESS);
  const pages = {
    "post/index.html": PAGE,
    "gone/index.html": PAGE,
    "embed/labs/index.html": PAGE,
    "card.png": SITE_ROOT,
  };

  async function serving(fields) {
    const edition = await store(temporaryFolder(), fields, pages);
    return (file, { changes = null, ...host } = {}) => {
      const site = { base: "/", routes: ["/", "/post/"], editions: { published: [edition], changes }, ...host };
      return String(Buffer.from(servedFiles(edition, site)[`editions/v1/${file}`]()));
    };
  }

  it("differs from what was frozen only in its addresses and its notice, under any base", async () => {
    const serve = await serving();
    const property = fc.property(fc.stringMatching(/^(\/[a-z@~+-]{1,6}){0,3}\/$/), (base) => {
      const served = serve("post/index.html", { base, siteUrl: "https://example.org" });
      expect(withoutNotice(served)).toBe(page(`${base}editions/v1/`, `https://example.org${base}editions/v1/`));
      expect(serve("card.png", { base })).toBe(SITE_ROOT);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("keeps its address in a build that knows none, and follows a site that moved", async () => {
    const serve = await serving({ address: "https://old.example/editions/v1/" });
    expect(serve("post/index.html")).toContain("Cite https://old.example/editions/v1/ ");
    expect(serve("post/index.html", { siteUrl: "https://new.example/" })).toContain(
      "Cite https://new.example/editions/v1/ ",
    );
  });

  it("links to the same page of the current report, or to its front if the page is gone", async () => {
    const serve = await serving();
    const linkIn = (file) =>
      parse(serve(file, { base: "/a/" }))
        .querySelector("aside a")
        ?.getAttribute("href");
    expect(["post", "gone", "embed/labs"].map((route) => linkIn(`${route}/index.html`))).toEqual([
      "/a/post/",
      "/a/",
      undefined,
    ]);
  });

  it("says whether the report has changed since, and whether it was corrected", async () => {
    const serve = await serving();
    const noticeWith = (changes) => parse(serve("post/index.html", { changes })).querySelector("aside").text;
    expect(noticeWith({ ...CHANGES, changed: false })).toBe(
      "Edition v1, frozen on 2 October 2026. Read the current report · All editions",
    );
    expect(noticeWith(CHANGES)).toContain("The report has changed since.");
    expect(noticeWith({ ...CHANGES, note: { html: "", corrects: ["v1"] } })).toContain("It has been corrected.");
  });
});

it("labels a site with an edition only while it says the same", () => {
  const published = [record()];
  const all = [
    undefined,
    { published: [], frozen: record() },
    { published, changes: { changed: false } },
    { published, changes: CHANGES },
  ];
  expect(all.map((editions) => editionLabel({ editions }))).toEqual([
    undefined,
    "Edition v1",
    "Edition v1",
    "Revised since edition v1",
  ]);
});

describe("the feed", () => {
  const note = { html: `<p><a href="${SITE_ROOT}post/">Sorry</a></p>`, corrects: ["v1"] };
  const editions = [
    record(),
    record({ name: "v2", frozen: "2026-11-20T08:00:00.000Z", finding: "<b>&\u0001", changes: { ...CHANGES, note } }),
  ];
  const feedAt = (siteUrl) => writeFeed(editions, { base: "/a/", siteUrl, title: "R & D", authors: [] });
  const READER = `import json, sys, xml.etree.ElementTree as tree
print(json.dumps([[node.tag.split("}")[1], node.get("href") or node.text.strip()] for node in tree.parse(sys.stdin).iter() if not len(node)]))`;

  it("is Atom that another parser reads, newest first, with names as text", (test) => {
    const { error, stdout } = spawnSync("python3", ["-c", READER], {
      input: feedAt("https://example.org"),
      encoding: "utf8",
    });
    if (error) test.skip("Python is not installed");
    const texts = (name) => JSON.parse(stdout).flatMap(([tag, text]) => (tag === name ? text : []));
    expect(texts("title")).toEqual([
      "R & D: editions",
      "Edition v2, a correction: <b>&",
      "Edition v1: No lab stands out",
    ]);
    expect(texts("updated")).toEqual([editions[1].frozen, editions[1].frozen, editions[0].frozen]);
    expect(texts("link").slice(2)).toEqual(["v2", "v1"].map((name) => `https://example.org/a/editions/${name}/`));
    expect(texts("content")[0]).toContain('<a href="https://example.org/a/post/">Sorry</a>');
    expect(new Set(texts("id")).size).toBe(3);
  });

  it("keeps its ids when the site moves", () => {
    const ids = (siteUrl) => feedAt(siteUrl).match(/urn:uuid:[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=<)/g);
    expect(ids("https://new.example")).toEqual(ids(undefined));
    expect(ids(undefined)).toHaveLength(3);
  });
});

describe("the author's note", () => {
  const resultsOf = (value) => ({
    manifest: { kind: "scorecard", studies: {}, unavailable: {} },
    values: { "step.contrast": { value, study: "step" } },
    tables: {},
  });
  const noteOf = (text) => {
    const root = writeFiles(temporaryFolder(), { "content/changes/v1.md": text });
    return readNote(root, ["2025", "v1"], { before: resultsOf(1.537), after: resultsOf(1.1) }, ["/post/"]);
  };

  it("prints the edition's numbers and the report's by their keys", () => {
    expect(
      noteOf(
        "\ufeff---\r\ncorrects: [2025, v1]\r\n---\r\n[It](/post/) is {step.contrast 2}, *not* {before.step.contrast 2}.",
      ),
    ).toEqual({
      html: `<p><a href="${SITE_ROOT}post/">It</a> is 1.10, <em>not</em> 1.54.</p>`,
      corrects: ["2025", "v1"],
    });
  });

  it.each([
    ["We said 1.54.", /v1\.md:1: The numeral "1\.54" is typed/],
    ["It was {before.step.contrats}.", /Unknown key.*\n.*before\.step\.contrast/],
    ["See [this](/nowhere/).", /leads nowhere/],
    ["---\ncorrects: v0\n---\nSorry.", /v1\.md:2: .*The editions are 2025, v1/],
    ["---\ncorrects: v1\n---\n", /says nothing/],
    ["Text.\n\n## A heading", /v1\.md:3: A note holds only text/],
  ])("refuses %j", (text, message) => expect(() => noteOf(text)).toThrow(message));

  it("must be named after an edition", () => {
    const root = writeFiles(temporaryFolder(), { "content/changes/v2.md": "Text." });
    expect(() => checkNoteNames(root, ["v1"])).toThrow(/v2\.md: No edition has the name.*\n.*v1\.md/);
  });
});

it("refuses under --strict an index that did not converge, and only that", () => {
  const refuse = (values) => () =>
    refuseUnsound({ results: { manifest: { studies: {} }, values }, prose: { claims: [] } });
  expect(refuse({ "index.converged": { value: false } })).toThrow("did not converge");
  expect(refuse({ "index.converged": { value: true } })).not.toThrow();
  expect(refuse({})).not.toThrow();
});
