import { spawnSync } from "node:child_process";
import fs, { lstatSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { checkReplaceable, replaceFolder } from "../../analysis/artifacts/folder.ts";
import { MARKER } from "../../analysis/artifacts/marker.ts";
import { readFiles, temporaryFolder, writeFiles } from "../support/project.ts";

const put = (target, files) => replaceFolder(target, async (folder) => void writeFiles(folder, files));

function contents(folder) {
  const { [MARKER]: _, ...files } = readFiles(folder);
  return files;
}

async function earlierOutput() {
  const out = join(temporaryFolder(), "new/out");
  await put(out, { "index.html": "old", "tables/old.json": "old" });
  return out;
}

it("replaces its own output whole, and leaves nothing beside it", async () => {
  const out = writeFiles(await earlierOutput(), { "tables/.DS_Store": "" });
  await put(out, { "index.html": "new" });
  expect(contents(out)).toEqual({ "index.html": "new" });
  expect(readdirSync(dirname(out))).toEqual(["out"]);
});

it("keeps the last good output when writing fails", async () => {
  const out = await earlierOutput();
  const before = readFiles(out);
  const fill = async (folder) => {
    writeFiles(folder, { "index.html": "half" });
    throw new Error("It broke.");
  };
  await expect(replaceFolder(out, fill)).rejects.toThrow("It broke.");
  expect(readFiles(out)).toEqual(before);
  expect(readdirSync(dirname(out))).toEqual(["out"]);
});

/** Makes renames fail as Windows does while a file is open, for as long as `isOpen` says. */
function blockRenames(isOpen) {
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (isOpen(basename(from))) throw Object.assign(new Error("EPERM"), { code: "EPERM" });
    rename(from, to);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

it.each([[["out"]], [["new"]], [["new", "old"]]])("waits for a file that is open in %s to be closed", async (names) => {
  const out = await earlierOutput();
  let refusals = 0;
  blockRenames((name) => names.includes(name) && ++refusals <= 4);
  await put(out, { "index.html": "new" });
  expect(refusals).toBeGreaterThan(4);
  expect(contents(out)).toEqual({ "index.html": "new" });
  expect(readdirSync(dirname(out))).toEqual(["out"]);
});

it("says so, and keeps the last good output, when the file stays open", async () => {
  const out = await earlierOutput();
  const before = readFiles(out);
  blockRenames((name) => name !== "out");
  await expect(put(out, { "index.html": "new" })).rejects.toThrow(/a file in it is open/);
  expect(readFiles(out)).toEqual(before);
});

it("refuses a folder that is not ours, a file, and any folder that the command runs in", async () => {
  const folder = writeFiles(temporaryFolder(), { "thesis.tex": "mine", "manifest.json": "{}" });
  await expect(put(folder, {})).rejects.toThrow(/not empty and eci-report did not write it/);
  await expect(put(join(folder, "thesis.tex"), {})).rejects.toThrow(/is a file/);
  expect(readFiles(folder)).toEqual({ "thesis.tex": "mine", "manifest.json": "{}" });
  for (const target of [".", ".."]) await expect(checkReplaceable(target)).rejects.toThrow(/runs inside it/);
});

it("refuses our folder once it holds a file of the user's, even one put there during the run", async () => {
  const out = await earlierOutput();
  const fill = async () => void writeFiles(out, { "tables/notes.txt": "mine" });
  await expect(replaceFolder(out, fill)).rejects.toThrow(/did not write.*tables\/notes\.txt/);
  expect(contents(out)).toEqual({ "index.html": "old", "tables/old.json": "old", "tables/notes.txt": "mine" });
});

it("writes through a link and keeps it, but not into a linked folder that is not ours", async () => {
  const home = writeFiles(temporaryFolder(), { "papers/thesis.tex": "mine" });
  symlinkSync("site", join(home, "out"));
  symlinkSync("papers", join(home, "trap"));
  for (const text of ["first", "second"]) await put(join(home, "out"), { "index.html": text });
  expect(lstatSync(join(home, "out")).isSymbolicLink()).toBe(true);
  expect(contents(join(home, "site"))).toEqual({ "index.html": "second" });
  await expect(put(join(home, "trap"), {})).rejects.toThrow(/did not write it/);
});

it("ends with one run's whole output when several write at once", async () => {
  const out = await earlierOutput();
  await Promise.all(["a", "b", "c"].map((name) => put(out, { "index.html": name, [`${name}.json`]: name })));
  const files = contents(out);
  expect(files).toEqual({ "index.html": files["index.html"], [`${files["index.html"]}.json`]: files["index.html"] });
});

it("puts back the last good output of a run that was killed between its two renames", async () => {
  const out = await earlierOutput();
  const before = readFiles(out);
  let aside = "";
  await replaceFolder(out, async (folder) => {
    aside = dirname(folder);
    throw new Error("Only its name is wanted.");
  }).catch(() => {});
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const abandoned = join(dirname(out), basename(aside).replace(`-${process.pid}-`, `-${pid}-`));
  mkdirSync(join(abandoned, "new"), { recursive: true });
  renameSync(out, join(abandoned, "old"));
  await checkReplaceable(out);
  expect(readFiles(out)).toEqual(before);
  expect(readdirSync(dirname(out))).toEqual(["out"]);
});
