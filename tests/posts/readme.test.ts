import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readArtifacts } from "../../analysis/artifacts/read.ts";
import { formatValue } from "../../src/prose/format.ts";
import { ROOT } from "../support/real-data.ts";

it("the README's headline is that of the committed results, and follows the rule for naming a lab", async () => {
  const { values } = await readArtifacts(join(ROOT, "results"));
  const headline = readFileSync(join(ROOT, "README.md"), "utf8").split("## Headline figures")[1].replace(/\s+/g, " ");
  const named = values["verdict.named"].value;
  expect(headline).toContain(named.length === 0 ? "**no lab stands out**" : `**${named.join(" and ")} stand`);
  for (const key of ["step.contrast", "affinity.contrast"]) expect(headline).toContain(formatValue(values[key], "pm"));
});
