import { NO_VALUE } from "../../figure/table.ts";
import { formatValue, joinNames } from "../../prose/format.ts";
import { pairSteps, refitChart } from "../charts.ts";
import type { Estimate, Refit } from "../compute.ts";
import type { Published } from "../published.ts";
import type { ExplorerSetup } from "../setup.ts";
import { type Choices, readState, type State } from "../state.ts";
import { createChartView } from "./chart-view.ts";
import { byId, control, latestOnly, make } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { createPicker } from "./picker.ts";

const MOST_NAMES = 5;

function compareRow(name: string, was: Estimate | undefined, now: Estimate | undefined): HTMLElement {
  const print = (estimate?: Estimate): string => (estimate ? formatValue(estimate, "pm 2") : NO_VALUE);
  const change = was && now ? formatValue({ value: now.value - was.value }, "2 signed") : NO_VALUE;
  const cells = [print(was), print(now), change].map((text) => make("td", { className: "right" }, text));
  return make("tr", {}, make("th", { scope: "row" }, name), ...cells);
}

function describe({ counts, notes }: Refit, choices: Choices, milliseconds: number): string {
  const [cells, models, benchmarks] = [counts.cells, counts.models, counts.benchmarks].map((n) =>
    n.toLocaleString("en"),
  );
  const names = [...choices.withoutBenchmarks, ...choices.withoutModels];
  const listed =
    names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} more`] : names;
  const without = names.length > 0 ? `, without ${joinNames(listed)}` : "";
  const time = `Refitted in ${Math.round(milliseconds)} ms`;
  return [`${time} on ${cells} cells, ${models} models and ${benchmarks} benchmarks${without}.`, ...notes].join(" ");
}

function showTables(refit: Refit, published: Published, focus: string): void {
  const pairs = pairSteps(refit, published);
  byId<HTMLTableElement>("refit-summary").tBodies[0].replaceChildren(
    compareRow(`Step of ${focus}`, pairs.find(({ lab }) => lab === focus)?.was, refit.focus),
    compareRow("Other labs’ mean", published.others, refit.others),
    compareRow("Contrast", published.contrast, refit.contrast),
  );
  byId<HTMLTableElement>("refit-steps").tBodies[0].replaceChildren(
    ...pairs.map(({ lab, was, now }) => compareRow(lab, was, now)),
  );
}

/** The controls of the refit and its results. They change `state`, and then call `changed`. */
export function showRefit(engine: Engine, setup: ExplorerSetup, state: State, changed: () => void): void {
  const { settings } = setup;
  const form = byId<HTMLFormElement>("choices");
  const [focusBox, driftBox, cutoffBox] = ["focus", "drift", "cutoff"].map((name) => control(form, name));
  const showChart = createChartView(byId("refit-chart"));

  const run = latestOnly(byId("refit-results"), async () => {
    const { choices } = state;
    const { result, milliseconds } = await engine.refit(choices);
    const status = byId("refit-status");
    const failed = "problem" in result;
    status.textContent = failed ? `No estimate. ${result.problem}` : describe(result, choices, milliseconds);
    status.classList.toggle("notice", failed);
    for (const id of ["refit-summary", "refit-estimates"]) byId(id).hidden = failed;
    if (failed) return showChart(undefined);
    const focus = choices.focus || settings.focus;
    const all = setup.published[choices.drift ? "drift" : "plain"];
    // The build contrasts only its own focus lab with the rest.
    const published = focus === settings.focus ? all : { steps: all.steps };
    showTables(result, published, focus);
    showChart(refitChart(result, published, focus, settings.scale.unit));
  });

  const choose = (changes: Partial<Choices>): void => {
    state.choices = { ...state.choices, ...changes };
    const { cutoff } = state.choices;
    const shift = `${Math.abs(cutoff)} years ${cutoff < 0 ? "before" : "after"} release`;
    const words = cutoff === 0 ? "the benchmark’s release" : shift;
    byId("cutoff-words").textContent = cutoffBox.ariaValueText = words.replace(/^1 years/, "1 year");
    changed();
    run();
  };
  const tickBenchmarks = createPicker(byId("without-benchmarks"), setup.benchmarks, (withoutBenchmarks) =>
    choose({ withoutBenchmarks }),
  );
  const tickModels = createPicker(byId("without-models"), setup.models, (withoutModels) => choose({ withoutModels }));
  const setChoices = (choices: Choices): void => {
    focusBox.value = choices.focus || settings.focus;
    driftBox.checked = choices.drift;
    cutoffBox.value = String(choices.cutoff);
    tickBenchmarks(choices.withoutBenchmarks);
    tickModels(choices.withoutModels);
    choose(choices);
  };

  focusBox.addEventListener("change", () => choose({ focus: focusBox.value === settings.focus ? "" : focusBox.value }));
  driftBox.addEventListener("change", () => choose({ drift: driftBox.checked }));
  cutoffBox.addEventListener("input", () => choose({ cutoff: cutoffBox.valueAsNumber }));
  byId("reset-choices").addEventListener("click", () => setChoices(readState("").choices));
  setChoices(state.choices);
}
