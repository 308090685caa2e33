import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveSite } from "../../src/serve.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { makeSite, RESULTS } from "./fixture.ts";

test("the development server shows edits, new posts, faults and new results", async () => {
  const options = await makeSite(temporaryFolder());
  const { root } = options.project;
  const site = await serveSite({ ...options, port: 0, base: "/a/" });
  onTestFinished(site.close);
  vi.spyOn(console, "error").mockImplementation(() => {});
  const get = async (path) => (await (await fetch(site.url + path)).text()).replace(/^.*<body>/s, "");
  const sees = (path, text) => expect.poll(() => get(path), { timeout: 60_000, interval: 200 }).toContain(text);

  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/a\/$/);
  expect(await get("about/")).toContain("The gain is clear.");
  expect(await get("results/values.json")).toContain("step.focus");

  writeFiles(root, {
    "content/posts/new.mdx": '# New\n\n<Include file="parts/a.mdx" />',
    "content/posts/parts/a.mdx": "First.",
  });
  await sees("new/", "First.");
  writeFiles(root, { "content/posts/parts/a.mdx": 'Second: <V k="step.many" />, or 7.' });
  await sees("new/", "1,200");
  expect(await get("new/")).toContain("content/posts/parts/a.mdx:1: The numeral");

  const values = { ...RESULTS.values, "step.many": { value: 3400, study: "step" } };
  writeFileSync(join(options.artifactsDir, "values.json"), JSON.stringify(values));
  await site.refresh();
  expect(await get("new/")).toContain("3,400");
});
