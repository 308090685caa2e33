import { type Settings, withDefaults } from "../../analysis/core/settings.ts";
import { slack } from "../../analysis/core/slack.ts";
import { formatValue, joinNames } from "../prose/format.ts";
import type { JudgedLab } from "./refit.ts";
import type { Choices } from "./state.ts";

/** Where the rule for naming a lab leaves the focus lab. */
export interface Outcome {
  label: string;
  text: string;
}

const NO_SUPPORT = { models: 0, preBenchmarks: 0, postBenchmarks: 0 };

function count(value: number, noun: string): string {
  return `${value === 0 ? "no" : formatValue({ value }, "words")} ${noun}${value === 1 ? "" : "s"}`;
}

function unbroken(text: string): string {
  return text.replaceAll(" ", "\u00a0");
}

function tooLittle(focus: string, { models, preBenchmarks, postBenchmarks } = NO_SUPPORT, settings: Settings): Outcome {
  const { minModels, minBenchmarks } = withDefaults(settings).naming;
  const has = `${count(models, "such model")}, pre cells on ${count(preBenchmarks, "benchmark")} and post cells on ${count(postBenchmarks, "benchmark")}`;
  return {
    label: "Too little evidence",
    text: `A lab is tested only if it has ${count(minModels, "model")} with both pre and post cells, and ${count(minBenchmarks, "benchmark")} on each side. Here ${focus} has ${has}. That is no finding either way.`,
  };
}

function ownOutcome(labs: JudgedLab[], focus: string, settings: Settings, isPublished: boolean): Outcome {
  const own = labs.find(({ lab }) => lab === focus);
  if (!own?.tested) return tooLittle(focus, own?.support, settings);
  const { contrast, p } = own.tested;
  const { significance } = withDefaults(settings);
  const isClose = Math.abs(p.value - significance) <= slack({ ...p, unit: "p" });
  const among = count(labs.filter(({ tested }) => tested).length, "lab");
  const found = `With affinities, the contrast of ${focus} is ${unbroken(formatValue(contrast, "pm 2"))}. Counting the search over ${among}, that gives ${unbroken(`p ${formatValue({ ...p, unit: "p" }, "firm rel")}`)}`;
  const say = (label: string, rest: string): Outcome => ({
    label: isClose ? `${label} (a close call)` : label,
    text: found + rest,
  });
  if (own.standing === "named") {
    const label = isPublished ? "Stands out" : "Meets the rule on these choices";
    return say(label, ", and its sign holds whichever benchmark is left out. Scores cannot say why a lab differs.");
  }
  const why =
    p.value <= significance
      ? ", but its sign hangs on a single benchmark"
      : `, and the rule asks for ${significance} or less`;
  return say("Does not stand out", `${why}. That does not show that there is no effect.`);
}

/** `registered` lists the labs that the report names on a registered test. */
export function wordOutcome(labs: JudgedLab[], choices: Choices, settings: Settings, registered: string[]): Outcome {
  const focus = choices.focus || settings.focus;
  const isPublished = choices.cutoff === 0 && choices.withoutModels.length + choices.withoutBenchmarks.length === 0;
  const named = labs.filter(({ standing }) => standing === "named").map(({ lab }) => lab);
  const others = named.filter((lab) => lab !== focus);
  const { label, text } = ownOutcome(labs, focus, settings, isPublished);
  const more = [
    others.length > 0 && `Of the other labs, ${joinNames(others)} ${others.length > 1 ? "meet" : "meets"} the rule.`,
    named.length > 0 &&
      !isPublished &&
      "The rule makes no allowance for trying one choice after another, so this is no finding of the report.",
    registered.includes(focus) &&
      `The report names ${focus} on a registered test of later models, which is not rerun here.`,
  ];
  const standsOnRegistration = isPublished && registered.includes(focus) && !named.includes(focus);
  return {
    label: standsOnRegistration ? "Stands out on a registered test" : label,
    text: [text, ...more].filter(Boolean).join(" "),
  };
}
