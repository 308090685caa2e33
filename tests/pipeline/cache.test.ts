import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { openCache } from "../../analysis/pipeline/cache.ts";
import { remember } from "../../analysis/pipeline/remember.ts";
import { configFile, makeProject, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";
import { published, run, studyFile } from "./fixtures.ts";

const FILES = {
  "content/studies/shared/factor.ts": "export const factor = 2;\n",
  "content/studies/shared/total.ts": `import { factor } from "./factor.ts";
export const total = (cells) => factor * cells.reduce((sum, cell) => sum + cell.score, 0);\n`,
  "content/studies/sum.ts": studyFile("sum", 'c.value("sum.all", total(c.snapshot.cells));', {
    head: 'import { total } from "./shared/total.ts";',
  }),
  "content/studies/half.ts": studyFile("half", 'c.value("half.all", c.upstream["sum.all"].value / 2);', {
    fields: 'needs: ["sum"],',
  }),
  "content/studies/lone.ts": studyFile("lone", 'c.value("lone.facts", Object.keys(c.facts));', {
    fields: 'uses: ["facts"],',
  }),
};
const ALL = ["half", "lone", "sum"];

async function warmProject() {
  const root = makeProject(FILES);
  return { root, first: await run(root) };
}

it("equals a cold run after an edit two imports below a study, and after an edit to one score", async () => {
  const { root, first } = await warmProject();
  writeFiles(root, { "content/studies/shared/factor.ts": "export const factor = 3;\n" });
  const edited = await run(root);
  expect(edited.computed).toEqual(["half", "sum"]);
  expect(edited.values["half.all"].value).toBeCloseTo(1.5 * first.values["half.all"].value, 3);
  expect(published(edited)).toBe(published(await run(root, { cache: false })));

  const file = join(root, "scores.csv");
  const { atime, mtime } = statSync(file);
  writeFileSync(file, tinyTable().replace(/0\.\d{4}\n$/, "0.1234\n"));
  utimesSync(file, atime, mtime);
  const rescored = await run(root);
  expect(rescored.computed).toEqual(ALL);
  expect(rescored.values["sum.all"].value).not.toBe(edited.values["sum.all"].value);
  expect(published(rescored)).toBe(published(await run(root, { cache: false })));
});

it("refits nothing for a touched file, a comment, other line ends or a prose edit", async () => {
  const { root, first } = await warmProject();
  const resaved = Object.entries(FILES).map(([path, text]) => [path, `// A remark.\n${text}`.replaceAll("\n", "\r\n")]);
  writeFiles(root, { ...Object.fromEntries(resaved), "scores.csv": tinyTable().replaceAll("\n", "\r\n") });
  writeFiles(root, { "content/posts/new.mdx": "Words." });
  const second = await run(root);
  expect(second.computed).toEqual([]);
  expect(published(second)).toBe(published(first));
});

it("refits a study alone when its edit leaves its results as they were", async () => {
  const { root } = await warmProject();
  writeFiles(root, { "content/studies/shared/factor.ts": "export const factor = Math.sqrt(4);\n" });
  expect((await run(root)).computed).toEqual(["sum"]);
});

it("refits everything for a setting, and for a fact only the studies that read facts", async () => {
  const { root } = await warmProject();
  writeFiles(root, { "report.config.ts": configFile({ facts: { borderlineTogether: ["Test 1"] } }) });
  expect((await run(root)).computed).toEqual(["lone"]);
  writeFiles(root, { "report.config.ts": configFile({ ridges: { step: 0.5 } }) });
  expect((await run(root)).computed).toEqual(ALL);
});

it("recomputes an entry that is cut short, altered or another's", async () => {
  const { root, first } = await warmProject();
  const folder = join(root, ".eci-report/cache");
  const entry = (id) =>
    join(
      folder,
      readdirSync(folder).find((name) => name.startsWith(id)),
    );
  copyFileSync(entry("half"), entry("lone"));
  truncateSync(entry("half"), 80);
  writeFileSync(entry("sum"), readFileSync(entry("sum"), "utf8").replace('"value":', '"value":9'));
  const second = await run(root);
  expect(second.computed).toEqual(ALL);
  expect(published(second)).toBe(published(first));
});

it("goes on, and says so once, when the cache cannot be written", async () => {
  const { values, notes } = await run(makeProject({ ...FILES, ".eci-report/cache": "a file in its place" }));
  expect(Object.keys(values)).toHaveLength(3);
  expect(notes.filter((note) => /cache .* cannot be written/.test(note))).toHaveLength(1);
});

it("prunes entries that have long gone unused, and abandoned writes", () => {
  const scratch = temporaryFolder();
  const cache = openCache(scratch, expect.unreachable);
  const file = (name) => join(scratch, "cache", name);
  for (const key of ["old", "used", "new"]) cache.write(key, "text");
  writeFileSync(file("killed.tmp"), "te");
  for (const name of ["old", "used", "killed.tmp"]) utimesSync(file(name), 0, 0);
  cache.read("used");
  cache.prune();
  expect(["old", "used", "new", "killed.tmp"].filter((name) => existsSync(file(name)))).toEqual(["used", "new"]);
});

it("remembers what was made from files until their bytes change, but not if one was saved meanwhile", async () => {
  const folder = writeFiles(temporaryFolder(), { "a.txt": "one" });
  const [cache, file] = [openCache(folder, expect.unreachable), join(folder, "a.txt")];
  let made = 0;
  const read = async (meanwhile = () => {}) => {
    await setTimeout(20);
    return remember(cache, "a", async () => {
      const value = `${readFileSync(file)} ${++made}`;
      await setTimeout(20);
      meanwhile();
      return { value, files: [file] };
    });
  };
  expect(await read(() => writeFileSync(file, "two"))).toBe("one 1");
  expect(await read()).toBe("two 2");
  writeFileSync(file, "two");
  expect(await read()).toBe("two 2");
  writeFileSync(file, "six");
  expect(await read()).toBe("six 3");
});
