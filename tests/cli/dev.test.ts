import { expect, it, onTestFinished } from "vitest";
import { studyFile } from "../pipeline/fixtures.ts";
import { startCli } from "../support/cli.ts";
import { makeProject, tinyTable, writeFiles } from "../support/project.ts";

const study = (value) => ({ "content/studies/a.ts": studyFile("a", `c.value("a.x", ${value});`) });
const post = (word) => ({ "content/posts/one.mdx": `# A post\n\nThe ${word} is <V k="a.x" />.\n` });

it("follows edits to prose, a study and the data, and outlives a broken one", async () => {
  const root = makeProject({ ...study(4001), ...post("answer"), "content/studies/b.ts": studyFile("b", "") });
  const { child, until, ended } = startCli(["dev", "--port", "0", "--threads", "1"], { cwd: root });
  onTestFinished(() => child.kill() && ended);
  const [url] = (await until(/Serving \S+ /)).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const page = async () => (await fetch(`${url}one/`)).text();
  expect(await page()).toContain("4,001");

  writeFiles(root, post("outcome"));
  await expect.poll(page, { timeout: 60_000, interval: 250 }).toContain("The outcome is");

  writeFiles(root, study("("));
  // Everything since the server started, so the prose edit ran no analysis.
  expect(await until(/error: content\/studies\/a\.ts:4/)).not.toMatch(/computed/);
  expect(await page()).toContain("4,001");

  writeFiles(root, study("c.snapshot.cells.length + 5000"));
  expect(await until(/up to date/)).toMatch(/1 computed, 1 from the cache/);
  expect(await page()).toContain("5,072");

  writeFiles(root, { "scores.csv": tinyTable().replace(/.*\n$/, "") });
  await until(/up to date/);
  expect(await page()).toContain("5,071");
});
