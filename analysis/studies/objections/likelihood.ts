import {
  byStructure,
  criticalValue,
  defineStudy,
  defineTask,
  fit,
  type Row,
  STRUCTURE_NAMES,
  STRUCTURES,
  type Structure,
  type StudyContext,
  withoutRidges,
} from "eci-report/study";
import { type Profile, profileOf } from "../simulation/likelihood-profile.ts";
import { TARGET_NAMES, TARGETS, type Target, weightsOf } from "../simulation/targets.ts";
import { headlineOf } from "../steps/headline.ts";
import { orReason, recordSpan } from "../variants/refits.ts";
import type { Specification, Specified } from "../variants/specifications.ts";

const RIDGES = { ridged: "With ridges", free: "No ridges" };

interface Case {
  target: Target;
  ridges: keyof typeof RIDGES;
  structure: Structure;
}

const CASES = TARGETS.flatMap((target) =>
  STRUCTURES.flatMap((structure) =>
    (["ridged", "free"] as const).map((ridges): Case => ({ target, ridges, structure })),
  ),
);

const profile = defineTask("profile", (inputs, _: null) => ({ target, ridges, structure }: Case) => {
  const ridged = headlineOf(inputs)[structure];
  return orReason(() => {
    const best = ridges === "ridged" ? ridged : fit(withoutRidges(ridged.design), { from: ridged });
    return profileOf(best, weightsOf(best, target));
  });
});

const nameOf = ({ structure, ridges }: Case): string =>
  `${STRUCTURE_NAMES[structure]}, ${RIDGES[ridges].toLowerCase()}`;

function recordCase(context: StudyContext, which: Case, outcome: Profile | { reason: string }): Row {
  const key = `objection.likelihood.${which.ridges}.${which.structure}.${which.target}`;
  const names = { target: TARGET_NAMES[which.target], label: nameOf(which) };
  if ("reason" in outcome) {
    context.unavailable(key, outcome.reason);
    const blank = { wald_z: null, wald_low: null, wald_high: null, f: null, z: null, p: null, low: null, high: null };
    return { ...names, ...blank, note: outcome.reason };
  }
  const { wald, f, z, p, low, high } = outcome;
  const where = `${names.target}; ${names.label}`.toLowerCase();
  context.value(`${key}.f`, f, { label: `The profile's F at zero (${where})` });
  context.value(`${key}.z`, z, { unit: "z", label: `The signed root of F at zero (${where})` });
  context.value(`${key}.p`, p, { unit: "p", label: `The profile's p-value (${where})` });
  const half = criticalValue(0.05) * wald.se;
  const usual = { wald_z: wald.value / wald.se, wald_low: wald.value - half, wald_high: wald.value + half };
  return { ...names, ...usual, f, z, p, low, high, note: null };
}

export default defineStudy({
  id: "likelihood",
  title: "Objection 2: profile likelihood",
  prefixes: ["objection.likelihood"],
  tasks: [profile],
  async run(context): Promise<Specified> {
    headlineOf(context);
    const outcomes = await context.map(profile, null, CASES);
    context.table(
      "objection.likelihood.table",
      CASES.map((which, i) => recordCase(context, which, outcomes[i])),
    );

    const contrasts = CASES.flatMap((which, i) => {
      const outcome = outcomes[i];
      return which.target === "contrast" && !("reason" in outcome) ? [{ ...which, ...outcome }] : [];
    });
    const curves = contrasts.flatMap(({ points, wald, ...which }) =>
      points.map(({ value, f }) => ({ fit: nameOf(which), value, f, wald: ((value - wald.value) / wald.se) ** 2 })),
    );
    context.table("objection.likelihood.curves", curves);
    const zs = contrasts.map(({ z }) => ({ value: z }));
    recordSpan(context, "objection.likelihood.z", zs, { unit: "z", label: "signed root of the contrast's F at zero" });
    const gaps = contrasts.map(({ z, wald }) => ({ value: Math.abs(z - wald.value / wald.se) }));
    recordSpan(context, "objection.likelihood.gap", gaps, { unit: "z", label: "distance between profile and Wald z" });

    const specification = (ridges: Case["ridges"]): Specification => ({
      family: "Inference",
      label: `Likelihood ratio, ${RIDGES[ridges].toLowerCase()}`,
      z: byStructure((s) => contrasts.find((found) => found.ridges === ridges && found.structure === s)?.z ?? null),
    });
    return { specifications: [specification("ridged"), specification("free")] };
  },
});
