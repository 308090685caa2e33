import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { studyFile } from "../pipeline/fixtures.ts";
import { runCli } from "../support/cli.ts";
import { configFile, makeProject } from "../support/project.ts";

const FILES = {
  "content/studies/a.ts": studyFile("a", 'c.value("a.x", -1);'),
  "content/posts/one.mdx": '# A post\n\nIt is <Claim id="sign" test="a.x > 0">positive</Claim>.\n',
};

it.each([
  ["a claim with no true wording", [], {}, /error: content\/posts\/one\.mdx:3: The claim "sign" has no wording/],
  ["--quick", ["--quick"], {}, /Leave out --quick/],
  ["the sample", [], { data: undefined }, /sample is not for publishing.*--data/s],
])("--strict refuses %s", (_, args, config, message) => {
  const root = makeProject({ ...FILES, "report.config.ts": configFile(config) });
  const { status, stderr } = runCli(["build", "--strict", ...args], { cwd: root });
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
  expect(existsSync(join(root, "dist"))).toBe(false);
});
