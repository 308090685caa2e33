import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/real-data.ts";

function importersIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll(sep, "/")}`)
    .filter((path) => /\.(ts|astro)$/.test(path) && !path.startsWith(`${folder}/scorecard/`))
    .filter((path) => /(from |import ?\(?)"[^"]*\bscorecard\//.test(readFileSync(join(ROOT, path), "utf8")))
    .sort();
}

it("has no analysis or site code outside its own folders import the scorecard", () => {
  expect([...importersIn("analysis"), ...importersIn("src"), ...importersIn("content")]).toEqual([]);
});

it("joins the command line in three places", () => {
  expect(importersIn("cli")).toEqual(["cli/commands/init.ts", "cli/commands/scorecard.ts", "cli/review/kinds.ts"]);
});
