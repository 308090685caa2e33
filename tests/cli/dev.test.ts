import { expect, it, onTestFinished } from "vitest";
import { studyFile } from "../pipeline/fixtures.ts";
import { startCli } from "../support/cli.ts";
import { configFile, makeProject, tinyTable, writeFiles } from "../support/project.ts";

const study = (value) => ({ "content/studies/a.ts": studyFile("a", `c.value("a.x", ${value});`) });
const post = (word) => ({ "content/posts/one.mdx": `# A post\n\nThe ${word} is <V k="a.x" />.\n` });

async function serve(files) {
  const root = makeProject(files);
  const { child, until, ended } = startCli(["dev", "--port", "0", "--threads", "1", "--base", "/a/"], { cwd: root });
  onTestFinished(() => child.kill() && ended);
  const [url] = (await until(/Serving \S+ /)).match(/http:\/\/127\.0\.0\.1:\d+\/a\//);
  const get = async (path) => (await fetch(url + path)).text();
  const sees = async (edit, path, text) => {
    writeFiles(root, edit);
    await expect.poll(() => get(path), { timeout: 60_000, interval: 100 }).toMatch(text);
  };
  return { get, sees, until };
}

it("follows edits to prose, a study, the data and the site's settings, and new posts", async () => {
  const { get, sees, until } = await serve({
    ...study(4001),
    ...post("answer"),
    "content/studies/b.ts": studyFile("b", ""),
  });
  expect(await get("one/")).toContain("4,001");
  expect(await get("results/values.json")).toContain("a.x");

  await sees(post("outcome"), "one/", "The outcome is");
  await sees(
    { "content/posts/new.mdx": '# New\n\n<Include file="parts/a.mdx" />', "content/posts/parts/a.mdx": "First." },
    "new/",
    "First.",
  );
  await sees(study("c.snapshot.cells.length + 5000"), "one/", "5,072");
  // Everything since the server started, so the edits of prose ran no analysis.
  expect((await until(/up to date/)).match(/\d computed, \d from the cache/g)).toEqual([
    "1 computed, 1 from the cache",
  ]);
  await sees({ "scores.csv": tinyTable().replace(/.*\n$/, "") }, "one/", "5,071");
  await sees({ "report.config.ts": configFile({ site: { title: "Renamed" } }) }, "one/", "Renamed");
});

it("shows every error in the browser with its file and line, never stale results, and recovers", async () => {
  const { get, sees } = await serve({ ...study("("), ...post("answer") });
  expect(await get("one/")).toContain("content/studies/a.ts:4");
  await sees(study(4001), "one/", "4,001");

  const faults = [
    [
      { "report.config.ts": configFile({ seed: "one" }) },
      { "report.config.ts": configFile() },
      /report\.config\.ts:\d+: seed/,
    ],
    [
      { "scores.csv": `${tinyTable()}M,L,2024-01-01,Test 1,2024-01-01,high\n` },
      { "scores.csv": tinyTable() },
      /scores\.csv:74/,
    ],
    [study("undefined.x"), study(4001), /content\/studies\/a\.ts:4: The study/],
  ];
  for (const [broken, mended, message] of faults) {
    await sees(broken, "one/", message);
    expect(await get("one/")).not.toContain("4,001");
    await sees(mended, "one/", "4,001");
  }
  await sees(post("number 7"), "one/", "content/posts/one.mdx:3: The numeral");
  expect(await get("one/")).toContain("4,001");
});
