import {
  anchorsOf,
  byStructure,
  compareText,
  contrastOf,
  defineStudy,
  defineTask,
  type Fit,
  fitReplicate,
  type Panel,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  slugs,
  standardDeviation,
  stepModel,
  subset,
  Unavailable,
} from "eci-report/study";
import { type Headline, headlineOf } from "../steps/headline.ts";
import {
  estimatesOf,
  type Refit,
  recordRange,
  recordRefits,
  recordSpan,
  refitBoth,
  rowsByStructure,
} from "../variants/refits.ts";
import type { Specification, Specified } from "../variants/specifications.ts";

type Kind = "model" | "benchmark";

const KINDS: readonly Kind[] = ["model", "benchmark"];
const JOINT_SIZES = [3, 5];

function without(panel: Panel, kind: Kind, names: readonly string[]): Panel {
  const dropped = panel[`${kind}s`].map((name) => names.includes(name));
  return subset(panel, (cell) => !dropped[panel[kind][cell]], { fallback: panel.settings.scale.fallbacks.objections });
}

function refitOn(headline: Headline, panel: Panel, structure: Structure): Fit {
  return fitReplicate(stepModel(panel, { structure }), { from: headline[structure] });
}

const deleteOne = defineTask("delete-one", (inputs, kind: Kind) => {
  const headline = headlineOf(inputs);
  const slug = slugs(headline.panel[`${kind}s`]);
  return (name: string) => {
    let rest: Panel | undefined;
    return refitBoth(`${kind}.${slug(name)}`, `Without ${name}`, (structure) => {
      rest ??= without(headline.panel, kind, [name]);
      return refitOn(headline, rest, structure);
    });
  };
});

interface Deletion {
  name: string;
  contrast: number;
  z: number;
  cells: number;
}

/** The deletions that could be fitted, from the one that lowers the contrast most. */
function rank(panel: Panel, names: readonly string[], refits: readonly Refit[], structure: Structure): Deletion[] {
  const deletions = refits.flatMap((refit, i) => {
    const found = estimatesOf(refit, structure)?.contrast;
    return found && refit.data
      ? [{ name: names[i], contrast: found.value, z: found.z, cells: panel.size - refit.data.cells }]
      : [];
  });
  if (deletions.length < 2) throw new Unavailable("Hardly any deletion leaves data that give a contrast.");
  return deletions.sort((a, b) => a.contrast - b.contrast || compareText(a.name, b.name));
}

function recordJackknife(context: StudyContext, kind: Kind, structure: Structure, deletions: Deletion[]): number {
  const { value } = contrastOf(headlineOf(context)[structure]).contrast;
  const count = deletions.length;
  const se = (standardDeviation(deletions.map(({ contrast }) => contrast)) * (count - 1)) / Math.sqrt(count);
  const key = `objection.jackknife.${kind}s.${structure}`;
  const where = `${kind}s; ${STRUCTURE_NAMES[structure].toLowerCase()}`;
  context.value(`${key}.contrast`, { value, se }, { unit: "index", label: `The contrast, jackknifed (${where})` });
  context.value(`${key}.contrast.z`, value / se, { unit: "z", label: `The jackknife's z (${where})` });
  context.value(`${key}.lowest`, deletions[0].name, { label: `Whose deletion lowers the contrast most (${where})` });
  context.value(`${key}.highest`, deletions[count - 1].name, { label: `Whose deletion raises it most (${where})` });
  return value / se;
}

interface Joint extends Refit {
  names: Record<Structure, string[]>;
}

/** Without the ones whose single deletion lowers the contrast most, which differ by structure. */
function deleteWorst(headline: Headline, kind: Kind, size: number, ranked: Record<Structure, Deletion[]>): Joint {
  const names = byStructure((structure) => ranked[structure].slice(0, size).map(({ name }) => name));
  const refit = refitBoth(`joint.${kind}s-${size}`, `Without the ${size} most favourable ${kind}s`, (structure) =>
    refitOn(headline, without(headline.panel, kind, names[structure]), structure),
  );
  return { ...refit, names };
}

async function recordKind(
  context: StudyContext,
  kind: Kind,
): Promise<{ specification: Specification; single: Row[]; joint: Joint[] }> {
  const headline = headlineOf(context);
  const { panel } = headline;
  const anchors: number[] = kind === "model" ? anchorsOf(panel) : [];
  const names = panel[`${kind}s`].filter((_, index) => !anchors.includes(index));
  const refits = await context.map(deleteOne, kind, names);
  // Keys for every model would swamp the values; the table has them.
  if (kind === "benchmark") recordRefits(context, "objection.jackknife", refits);
  const key = `objection.jackknife.${kind}s`;
  recordRange(context, `${key}.single`, `without one ${kind}`, refits);
  const unfitted = names.filter((_, i) => STRUCTURES.some((structure) => !estimatesOf(refits[i], structure)));
  context.value(`${key}.count`, names.length, { unit: "count", label: `The ${kind}s deleted in turn` });
  context.value(`${key}.unfitted`, unfitted, { label: `The ${kind}s without which there is no contrast` });

  const ranked = byStructure((structure) => rank(panel, names, refits, structure));
  const z = byStructure((structure) => recordJackknife(context, kind, structure, ranked[structure]));
  const remarks = new Map(refits.map(({ data }, i) => [names[i], data?.remark ?? null]));
  const single = STRUCTURES.flatMap((structure) =>
    ranked[structure].map((deletion, place, { length }) => ({
      deleted: `One ${kind} out, ${STRUCTURE_NAMES[structure].toLowerCase()}`,
      ...deletion,
      extreme: place === 0 || place === length - 1,
      headline: contrastOf(headline[structure]).contrast.value,
      remark: remarks.get(deletion.name) ?? null,
    })),
  );

  const joint = JOINT_SIZES.map((size) => deleteWorst(headline, kind, size, ranked));
  return { specification: { family: "Inference", label: `Jackknife over ${kind}s`, z }, single, joint };
}

export default defineStudy({
  id: "jackknife",
  title: "Objection 5: deleting models and benchmarks",
  prefixes: ["objection.jackknife"],
  tasks: [deleteOne],
  async run(context): Promise<Specified> {
    const kinds = await Promise.all(KINDS.map((kind) => recordKind(context, kind)));
    context.table(
      "objection.jackknife.single",
      kinds.flatMap(({ single }) => single),
    );
    const joint = kinds.flatMap((kind) => kind.joint);
    const rows = recordRefits(context, "objection.jackknife", joint).map((row, i) => {
      const removed = byStructure((structure) => joint[i].names[structure].join(", "));
      return { ...row, plain_removed: removed.plain, drift_removed: removed.drift };
    });
    context.table("objection.jackknife.joint.table", rowsByStructure(rows));
    recordRange(context, "objection.jackknife.joint", "without the most favourable models or benchmarks", joint);
    const { panel } = headlineOf(context);
    await context.part("objection.jackknife.substitute", () => {
      const label = "The benchmark whose slope is pinned when the usual one is deleted";
      context.value("objection.jackknife.substitute", without(panel, "benchmark", [panel.pinned]).pinned, { label });
    });
    const specifications = kinds.map(({ specification }) => specification);
    const zs = specifications.flatMap(({ z }) => STRUCTURES.map((structure) => ({ value: z[structure] as number })));
    recordSpan(context, "objection.jackknife.z", zs, { unit: "z", label: "z of the contrast by the jackknives" });
    return { specifications };
  },
});
