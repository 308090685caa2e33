import { expect, test } from "vitest";
import { normalizeBase, publicAddress } from "../../src/site/addresses.ts";
import { defaultProfile } from "../../src/site/profile.ts";
import { makeResults } from "../prose/fixture.ts";

test("a base path is read with or without its slashes, and an address in its place is refused", () => {
  expect([undefined, "", "/", "a/b", "/a/b/"].map((base) => normalizeBase(base))).toEqual([
    "/",
    "/",
    "/",
    "/a/b/",
    "/a/b/",
  ]);
  for (const base of ["https://example.org/a", "/a b/", "../a"]) expect(() => normalizeBase(base)).toThrow(/base path/);
});

test.each([
  [undefined, "/a/data/"],
  ["https://example.org", "https://example.org/a/data/"],
  ["https://example.org/a", "https://example.org/a/data/"],
  ["https://example.org/a/", "https://example.org/a/data/"],
])("with the site at %s, a page's public address is %s", (siteUrl, address) => {
  expect(publicAddress({ base: "/a/", siteUrl }, "/data/")).toBe(address);
});

test("the sample has a banner, and one's own data have neither a banner nor a credit", () => {
  const sample = makeResults({}, { origin: { kind: "sample", date: null, reconstruction: false } });
  expect(defaultProfile(sample.manifest).banners).toMatchObject([{ id: "sample", tone: "warning" }]);
  expect(defaultProfile(makeResults().manifest)).toMatchObject({ banners: [], credit: null });
});
