import type { Results, Row } from "../../../analysis/artifacts/types.ts";
import type { EstimateChange, Method } from "../estimates.ts";

/** A benchmark or model that only one side has. */
export interface Deletion {
  axis: "benchmark" | "model";
  name: string;
  verb: "added" | "removed";
}

const AXES = ["benchmark", "model"] as const;

function namesOn({ tables }: Results, axis: Deletion["axis"]): string[] | undefined {
  return tables[`base.${axis}s`]?.rows.map((row) => String(row[axis]));
}

/** What came and went, as far as two sides' tables tell it without their cells. */
export function listDeletions(before: Results, after: Results): Deletion[] {
  return AXES.flatMap((axis): Deletion[] => {
    const [old, now] = [before, after].map((side) => namesOn(side, axis));
    if (!old || !now) return [];
    return [
      ...old.filter((name) => !now.includes(name)).map((name) => ({ axis, name, verb: "removed" as const })),
      ...now.filter((name) => !old.includes(name)).map((name) => ({ axis, name, verb: "added" as const })),
    ];
  });
}

function rowWithout({ tables }: Results, method: Method, { axis, name }: Deletion): Row | undefined {
  if (method === "affinity") return tables["affinity.lobo"]?.rows.find((row) => row[axis] === name);
  const rows = tables["objection.jackknife.single"]?.rows;
  return rows?.find((row) => row.name === name && row.deleted === `One ${axis} out, without drift`);
}

/** What it does to the focus lab's estimate by itself: the side that has it recorded the estimate without it. */
export function moveAlone(
  before: Results,
  after: Results,
  estimate: EstimateChange,
  deletion: Deletion,
): number | null {
  const [side, value, sign] = deletion.verb === "removed" ? [before, estimate.old, 1] : [after, estimate.new, -1];
  if (side.manifest.settings.focus !== estimate.labs.new) return null;
  const without = rowWithout(side, estimate.method, deletion)?.contrast;
  return typeof without === "number" && value ? sign * (without - Number(value.value)) : null;
}
