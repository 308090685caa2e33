import { join } from "node:path";
import { writeArtifacts } from "../../analysis/artifacts/write.ts";
import { buildSite } from "../../src/integration/run.ts";
import { readPages } from "../../src/prose/pages.ts";
import { storedContent } from "../../src/site/content.ts";
import { makeResults, REFERENCES } from "../prose/fixture.ts";
import { writeFiles } from "../support/project.ts";

const POST = `---
nav: Part 1
number: 1
authors: [A. Writer]
date: 2026-10-02
---

# <Claim id="title" test="step.focus > 0"><Focus /> gains</Claim>

<Lede>By <V k="step.focus" f="pm" unit />.</Lede>

## A step of <V k="step.focus" /> {#steps}

It's "<Const>$5 and $10</Const>" in {braces}.<Note>With <V k="step.p" />.</Note> See <Cite id="wu-1986" />, <Ref to="model" />,
[the data](/data/) and <Ref to="about" />. <Claim id="false" test="step.focus < 0">It falls.</Claim> So $z = \\val[z]{step.focus}$.

$$
\\val{step.small}, \\val{step.negative}, \\val{step.many}, \\val{step.share}, \\val{manifest.settings.focus} \\label{model}
$$

<Table id="labs" from="step.labs" sort="-step" note="why" fold>
  At <Const>$5 and $10</Const> {each}.

  <Column field="lab">Lab</Column>
  <Column field="step" se="se" f="pm">Step</Column>
</Table>

| Price | Raw |
|---|---|
| <Const>$5 and $10</Const> {cell} | <V k="raw.shots" /> |

<Verdict id="clear" test="z(step.focus) > 2">The gain is clear.</Verdict>

## Summary

<Verdicts id="verdicts">Verdicts.</Verdicts>
`;

export const RESULTS = makeResults(
  {},
  {
    quick: true,
    origin: { kind: "listed", date: "2026-09-29", reconstruction: true },
    credit: { name: "The Hub", by: "Its Makers", licence: "CC-BY 4.0" },
  },
);

const SNAPSHOT = {
  cells: [{ model: "<script>", lab: "A", modelDate: "2025-01-01", benchmark: "B", benchmarkDate: "2024-01-01" }],
  hasRawRows: false,
  rowsRead: 1201,
  dropped: [{ reason: "no-score", description: "The row has no score", rows: 1200 }],
};

export function render(content, out, base) {
  const { root } = content;
  return buildSite({ root, home: root, scratch: join(root, ".eci-report"), borrowed: false }, { content, out, base });
}

/** A project with no packages of its own, and its artifacts, as the content of a site. */
export async function makeSite(root) {
  writeFiles(root, {
    "content/posts/part-1.mdx": POST,
    "content/pages/about.mdx": '# About\n\n<Claim of="clear" /> See <Ref to="steps" />.',
    "content/references.yaml": REFERENCES,
    "public/extra.txt": "Mine.",
  });
  const artifactsDir = join(root, "artifacts");
  const { prose } = readPages(root, RESULTS);
  await writeArtifacts(artifactsDir, { ...RESULTS, prose }, { files: { "cells.json": SNAPSHOT } });
  // The explorer has tests of its own.
  const routes = ["Data", "Numbers"].map((view) => ({ route: `/${view.toLowerCase()}/`, view, title: view }));
  return { root, ...(await storedContent(artifactsDir)), profile: { routes } };
}
