import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { studyFile } from "../pipeline/fixtures.ts";
import { runCli } from "../support/cli.ts";
import { configFile, readFiles, temporaryFolder, tinyTable, writeFiles } from "../support/project.ts";

const ASTRO_CONFIG = `import { writeFileSync } from "node:fs";
import { defineConfig } from "astro/config";
import eciReport from "eci-report/astro";

const stamp = { name: "stamp", hooks: { "astro:build:done": ({ dir }) => writeFileSync(new URL("stamp.txt", dir), "Mine.") } };
export default defineConfig({ site: "https://example.org", base: "/blog/", outDir: "www", integrations: [eciReport(), stamp] });
`;

const ABOUT = `---
import Page from "eci-report/components/Page.astro";
import Badge from "../components/Badge.astro";
---
<Page title="About us" description="Who we are."><h1>About us</h1><Badge /></Page>
`;

/** Starts one of Astro's servers, gets some pages from it, and stops it. */
async function serve(command, cwd, routes) {
  const child = spawn(process.execPath, ["node_modules/.bin/astro", command, "--port", "0", "--host", "127.0.0.1"], {
    cwd,
  });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  try {
    const address = /http:\/\/127\.0\.0\.1:\d+\/blog/;
    await expect.poll(() => output, { timeout: 200_000 }).toMatch(address);
    return await Promise.all(routes.map(async (route) => (await fetch(`${address.exec(output)}/${route}/`)).text()));
  } finally {
    child.kill();
    await closed;
  }
}

it("is an ordinary Astro project, whether Astro or the command builds it", async () => {
  const cwd = temporaryFolder();
  expect(runCli(["init", "."], { cwd }).status).toBe(0);
  rmSync(join(cwd, "content"), { recursive: true });
  writeFiles(cwd, {
    "astro.config.mjs": ASTRO_CONFIG,
    "report.config.ts": configFile(),
    "scores.csv": tinyTable(),
    "content/studies/a.ts": studyFile("a", 'c.value("a.x", 4001);'),
    "content/posts/one.mdx": '# A post\n\nIt is <V k="a.x" />, says [the team](/about/).\n',
    "src/pages/about.astro": ABOUT,
    "src/components/Badge.astro": '<p class="badge">A badge</p>\n<style>.badge { color: teal; }</style>\n',
  });
  const astro = spawnSync(process.execPath, ["node_modules/.bin/astro", "build"], { cwd, encoding: "utf8" });
  expect(astro.status, astro.stderr).toBe(0);
  const files = readFiles(join(cwd, "www"));
  expect(files["one/index.html"]).toContain("4,001");
  expect(files["one/index.html"]).toContain('href="/blog/about/"');
  expect(files["one/index.html"]).toContain('<link rel="canonical" href="https://example.org/blog/one/">');
  expect(files["about/index.html"]).toMatch(/color:teal.*aria-label="Pages".*A badge/s);
  expect(files["stamp.txt"]).toBe("Mine.");
  for (const route of ["one", "about"])
    expect(files["sitemap.xml"]).toContain(`<loc>https://example.org/blog/${route}/</loc>`);

  expect(await serve("preview", cwd, ["one"])).toEqual([files["one/index.html"]]);
  expect(await serve("dev", cwd, ["one", "about"])).toEqual(
    ["4,001", "A badge"].map((text) => expect.stringContaining(text)),
  );

  const { status, stderr } = runCli(["build"], { cwd });
  expect(status, stderr).toBe(0);
  expect(stderr.match(/from the cache/g)).toHaveLength(1);
  expect(readFiles(join(cwd, "www"))).toEqual(files);
  expect(existsSync(join(cwd, "dist"))).toBe(false);

  writeFiles(cwd, { "src/pages/about.astro": '---\nthrow new Error("Broken page");\n---\n' });
  expect(runCli(["build"], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("Broken page") });
  expect(readFileSync(join(cwd, "www/about/index.html"), "utf8")).toBe(files["about/index.html"]);
});

it("a post may import a component, which prints its numbers by key", () => {
  const cwd = temporaryFolder();
  expect(runCli(["init", "."], { cwd }).status).toBe(0);
  rmSync(join(cwd, "content"), { recursive: true });
  const box = (words) =>
    `---\nimport Value from "eci-report/components/Value.astro";\n---\n<aside>${words} <slot /></aside>\n` +
    '<style>aside { color: teal; }</style>\n<script>console.log("boxed");</script>\n';
  writeFiles(cwd, {
    "report.config.ts": configFile(),
    "scores.csv": tinyTable(),
    "content/studies/a.ts": studyFile("a", 'c.value("a.x", 4001);'),
    "content/posts/one.mdx":
      'import Box from "../../src/components/my_own_box.astro"\n\n# A post\n\n<Box k="a.x">At <Const>7</Const>, {a.x}.</Box>\n',
    "src/components/my_own_box.astro": box("<Value k={Astro.props.k} /> of <b data-const>9</b>"),
  });
  const { status, stderr } = runCli(["build"], { cwd });
  expect(status, stderr).toBe(0);
  const html = readFileSync(join(cwd, "dist/one/index.html"), "utf8");
  expect(html).toMatch(/<aside[^>]*>\s*<a [^>]*data-key="a\.x"[^>]*>4,001<\/a> of .*<p>At 7, <a [^>]*>4,001/s);
  expect(html).toMatch(/color:teal.*"boxed"/s);

  writeFiles(cwd, { "src/components/my_own_box.astro": box("It is 2.91.") });
  const refused = runCli(["build"], { cwd });
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain('content/posts/one.mdx:5: my_own_box.astro prints the numeral "2.91" by no key.');
});
