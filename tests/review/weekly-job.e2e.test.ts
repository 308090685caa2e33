// Runs the shell steps of the weekly workflow, with the real `fetch` and git. The analysis and GitHub are stand-ins.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { sha256 } from "../../analysis/core/hash.ts";
import { generateSample } from "../../analysis/data/sample.ts";
import { epochFiles, zipOf } from "../input/files.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { ROOT } from "../support/real-data.ts";

const { jobs } = parse(readFileSync(join(ROOT, ".github/workflows/snapshot.yml"), "utf8"));
const files = epochFiles(generateSample({ models: 8, benchmarks: 5 }).snapshot.cells);

let served: Uint8Array;
const server = createServer((_, response) => response.end(served));
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
afterAll(() => server.close().closeAllConnections());

const NPX = `#!/bin/bash
[ "$2" = fetch ] && exec "${process.execPath}" "${join(ROOT, "bin/eci-report.js")}" "\${@:2}"
echo "$2 $3" >> "$RUNNER_TEMP/calls"
exit 2
`;
const GH = '#!/bin/bash\ncat "$8" > "$RUNNER_TEMP/pull-request"\n';
const git = (cwd, ...args) => execFileSync("git", args, { cwd, stdio: "pipe" });

/** A repository on a snapshot whose zip cannot be had. */
function repository() {
  const catalogue = {
    current: "2026-01-01",
    latestUrl: `http://127.0.0.1:${server.address().port}/`,
    snapshots: [{ date: "2026-01-01", sha256: sha256("lost") }],
  };
  const origin = writeFiles(temporaryFolder(), {
    ".gitignore": "/data/\n",
    "report.config.ts": "export default {};",
    "snapshots.json": JSON.stringify(catalogue),
  });
  git(origin, "init", "--quiet");
  git(origin, "add", ".");
  git(
    origin,
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    "commit",
    "-m",
    "First",
  );
  return origin;
}

async function runWeek(origin, zip) {
  served = zip;
  const temp = writeFiles(temporaryFolder(), { "bin/npx": NPX, "bin/gh": GH, outputs: "" });
  for (const name of ["npx", "gh"]) chmodSync(join(temp, "bin", name), 0o755);
  const read = (name) => (existsSync(join(temp, name)) ? readFileSync(join(temp, name), "utf8") : null);
  const output = (name) => new RegExp(`^${name}=(.*)`, "m").exec(read("outputs"))?.[1];
  const failed = [];
  for (const [job, { steps }] of Object.entries(jobs)) {
    git(temp, "clone", origin, job);
    for (const { name, run, if: condition = "" } of steps.filter(({ run }) => run)) {
      if (job === "fetch" && failed.length > 0 && !condition.includes("!cancelled()")) continue;
      const env = {
        ...{ PATH: join(temp, "bin") + delimiter + process.env.PATH, HOME: temp, RUNNER_TEMP: temp },
        ...{ GITHUB_OUTPUT: join(temp, "outputs"), BRANCH: output("branch"), TITLE: output("title") },
      };
      await promisify(execFile)("bash", ["-e", "-c", run], { cwd: join(temp, job), env }).catch(() =>
        failed.push(name),
      );
    }
  }
  const branch = output("branch");
  const [path] = String(git(origin, "ls-tree", "-r", "--name-only", branch, "data")).split("\n");
  return {
    failed,
    branch,
    kept: git(origin, "show", `${branch}:${path}`),
    body: read("pull-request"),
    calls: read("calls"),
  };
}

describe.skipIf(process.platform === "win32" || spawnSync("jq", ["--version"]).error)("the weekly job", () => {
  it("proposes new cells once, however they are zipped, and even if the report fails on them", async () => {
    const [origin, zip] = [repository(), zipOf(files)];
    const first = await runWeek(origin, zip);
    expect(first).toMatchObject({ failed: ["Compare, and rewrite the baseline"], calls: "diff results\n" });
    expect(first.body).toContain("could not be built");
    expect(sha256(first.kept)).toBe(sha256(zip));
    expect(await runWeek(origin, zipOf(files, { level: 0 }))).toMatchObject({ branch: first.branch, body: null });
  });

  it("proposes to keep a zip that does not load, with the reason", async () => {
    const zip = zipOf({ "a_external.csv": "a" });
    const { failed, kept, body } = await runWeek(repository(), zip);
    expect(failed).toEqual(["Download the latest zip"]);
    expect(sha256(kept)).toBe(sha256(zip));
    expect(body).toMatch(/does not load[\s\S]*old layout/);
  });
});
