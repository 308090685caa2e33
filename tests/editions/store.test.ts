import { appendFileSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ARCHIVE_FILE, pack, unpack, withoutUnusedAssets } from "../../src/editions/archive.ts";
import { readEditions } from "../../src/editions/read.ts";
import { checkFree, storeEdition } from "../../src/editions/write.ts";
import { readFiles, temporaryFolder, writeFiles } from "../support/project.ts";
import { ARTIFACTS, bytesOf, read, record, store } from "./support.ts";

const namesIn = async (home) => (await readEditions(home)).map(({ name }) => name);

describe("storing", () => {
  it("reads editions back in the order in which they were frozen", async () => {
    const home = temporaryFolder();
    await store(home, { name: "spring", frozen: "2026-04-01T00:00:00.000Z" });
    await store(home, { name: "autumn", frozen: "2026-10-01T00:00:00.000Z" });
    expect(await namesIn(home)).toEqual(["spring", "autumn"]);
    expect(readdirSync(join(home, "editions")).sort()).toEqual(["autumn", "spring"]);
  });

  it("never replaces an edition, nor reuses the name of a lost one", async () => {
    const home = temporaryFolder();
    await store(home);
    const before = readFiles(home);
    await expect(store(home, { finding: "Another" })).rejects.toThrow('The name "v1" is taken');
    expect(readFiles(home)).toEqual(before);
    rmSync(join(home, "editions"), { recursive: true });
    await expect(checkFree(home, "v1")).rejects.toThrow("is taken");
  });

  it("leaves nothing behind when writing fails", async () => {
    const home = temporaryFolder();
    const failing = { ...ARTIFACTS, "claims.json": () => Promise.reject(new Error("The disk is full.")) };
    await expect(storeEdition(home, record(), {}, failing)).rejects.toThrow("disk is full");
    expect(readFiles(home)).toEqual({});
  });

  it.each(["", "..", "../up", "a/b", "Sept 2026", "V1", "v1.", "-v1", "feed.xml", "index.html", "nul", "x".repeat(61)])(
    'refuses the name "%s"',
    (name) => expect(checkFree(temporaryFolder(), name)).rejects.toThrow("cannot name an edition"),
  );

  it("serves an edition that the list lacks, and lists it with the next", async () => {
    const home = temporaryFolder();
    await store(home);
    rmSync(join(home, "editions.json"));
    expect(await namesIn(home)).toEqual(["v1"]);
    await store(home, { name: "v2" });
    expect(
      JSON.parse(read(home, "editions.json"))
        .editions.map(({ name }) => name)
        .sort(),
    ).toEqual(["v1", "v2"]);
  });

  it("passes over a folder of that name that a project had for its own ends", async () => {
    expect(await namesIn(writeFiles(temporaryFolder(), { "editions/drafts/notes.txt": "Mine." }))).toEqual([]);
  });

  it("accepts a checkout that changed the line ends", async () => {
    const home = temporaryFolder();
    const { folder } = await store(home);
    for (const file of ["edition.json", "results/values.json"])
      writeFileSync(join(folder, file), read(folder, file).replaceAll("\n", "\r\n"));
    expect(await namesIn(home)).toEqual(["v1"]);
  });
});

describe("damage", () => {
  it.each([
    ["its folder is gone", (at) => rmSync(at(""), { recursive: true }), /"v1" is missing/],
    ["all editions are gone", (at) => rmSync(at(".."), { recursive: true }), /"v1" is missing/],
    [
      "it is renamed",
      (at) => renameSync(at(""), at("../v2")),
      /"v1" is missing[\s\S]*"v2" is damaged: it was frozen as "v1"/,
    ],
    ["its record is gone", (at) => rmSync(at("edition.json")), /"v1" is damaged: edition\.json is missing/],
    [
      "its record is edited",
      (at) => appendFileSync(at("edition.json"), " "),
      /"v1" is damaged: edition\.json does not have/,
    ],
    [
      "its pages are cut short",
      (at) => writeFileSync(at(ARCHIVE_FILE), ""),
      /"v1" is damaged: pages\.zip\.br has changed/,
    ],
    ["a result is edited", (at) => writeFileSync(at("results/values.json"), "{}"), /"v1" .*values\.json has changed/],
    ["a result is gone", (at) => rmSync(at("results/values.json")), /"v1" .*values\.json is missing/],
    [
      "a table is added",
      (at) => writeFiles(at("results"), { "tables/x.json": "{}" }),
      /"v1" .*tables\/x\.json was added/,
    ],
  ])("is named when %s", async (_, harm, message) => {
    const home = temporaryFolder();
    const { folder } = await store(home);
    harm((file) => join(folder, file));
    await expect(readEditions(home)).rejects.toThrow(message);
    expect(existsSync(join(home, "editions.json"))).toBe(true);
  });

  it("is not what a later format is called", async () => {
    const home = temporaryFolder();
    await store(home, { formatVersion: 2 });
    await expect(readEditions(home)).rejects.toThrow(/"v1" has format version 2.*\n.*Update eci-report/);
  });
});

describe("the archive", () => {
  const roundTrip = (contents) => unpack(writeFiles(temporaryFolder(), { [ARCHIVE_FILE]: pack(contents) }));

  it("gives back any files", () => {
    const path = fc.stringMatching(/^[a-zé ]{1,8}(\/[a-z]{1,8}){0,2}\.[a-z]{2,4}$/);
    const property = fc.property(fc.dictionary(path, fc.uint8Array(), { noNullPrototype: true }), (contents) => {
      const found = Object.entries(roundTrip(contents)).map(([file, bytes]) => [file, Uint8Array.from(bytes)]);
      expect(Object.fromEntries(found)).toEqual(contents);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it("refuses a path that leaves the edition", () => {
    expect(() => roundTrip(bytesOf({ "../index.html": "" }))).toThrow("is not a path inside the edition");
  });

  it("keeps the bundled files that a page loads, even through another, and an author's own", () => {
    const files = {
      "index.html": '<script src="/assets/page.AAAAAAAA.js">',
      "assets/page.AAAAAAAA.js": 'import("./chunk-BBBBBBBB.js")',
      "assets/chunk-BBBBBBBB.js": "",
      "assets/mine.js": "",
    };
    const unused = { "assets/explorer.CCCCCCCC.js": 'import("./draw-DDDDDDDD.js")', "assets/draw-DDDDDDDD.js": "" };
    expect(Object.keys(withoutUnusedAssets(bytesOf({ ...files, ...unused })))).toEqual(Object.keys(files));
  });
});
