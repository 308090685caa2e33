import type { Estimate } from "../../../analysis/model/inference/covariance.ts";
import { href } from "../../client/base.ts";
import { element } from "../../client/dom.ts";
import { NO_VALUE } from "../../figure/table.ts";
import { formatValue, joinNames } from "../../prose/format.ts";
import { factsPath } from "../../site/addresses.ts";
import { readDirectory, type ThingPages } from "../../things/addresses.ts";
import { pairSteps, refitChart } from "../charts.ts";
import { PUBLISHED_NAMES } from "../published.ts";
import type { Estimates, Refit } from "../refit.ts";
import type { ExplorerSetup } from "../setup.ts";
import { type Choices, formOf, readState, type State } from "../state.ts";
import type { Changed } from "./address.ts";
import { createChartView } from "./chart-view.ts";
import { byId, control, latestOnly, linkedName } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { showFailure } from "./failure.ts";
import { createPicker } from "./picker.ts";

const MOST_NAMES = 5;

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

/** A published estimate opens its trail, as it does in a post. */
function printEstimate(estimate: Estimate & { key?: string }): Node | string {
  const [{ key }, format] = [estimate, "pm 2"];
  const text = formatValue(estimate, format);
  if (!key) return text;
  const link = element("a", { className: "value", href: href(factsPath(key)) }, text);
  Object.assign(link.dataset, { key, format });
  return link;
}

function showTables(refit: Estimates, published: Estimates, focus: string, pages: ThingPages): void {
  const row = (name: (Node | string)[], lab: string, was?: Estimate, now?: Estimate): HTMLElement => {
    const cell = (text: Node | string, className = "right"): HTMLElement => element("td", { className }, text);
    const print = ({ thin }: Estimates, estimate?: Estimate): HTMLElement => {
      if (estimate) return cell(printEstimate(estimate));
      return thin.includes(lab) ? cell("Too little evidence", "right withheld") : cell(NO_VALUE);
    };
    const change = was && now ? formatValue({ value: now.value - was.value }, "2 signed") : NO_VALUE;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, ...name),
      print(published, was),
      print(refit, now),
      cell(change),
    );
  };
  const pairs = pairSteps(refit, published);
  const own = pairs.find(({ lab }) => lab === focus);
  byId<HTMLTableElement>("refit-summary").tBodies[0].replaceChildren(
    row(["Step of ", linkedName(pages, "lab", focus)], focus, own?.was, own?.now),
    row(["Other labs’ mean"], "", published.others, refit.others),
    row(["Contrast"], focus, published.contrast, refit.contrast),
  );
  byId<HTMLTableElement>("refit-steps").tBodies[0].replaceChildren(
    ...pairs.map(({ lab, was, now }) => row([linkedName(pages, "lab", lab)], lab, was, now)),
  );
  const unlisted = refit.thin.filter((lab) => !pairs.some((pair) => pair.lab === lab)).length;
  byId("refit-unlisted").textContent =
    unlisted > 0 ? `Too little evidence for a step: ${unlisted} more ${unlisted > 1 ? "labs" : "lab"}.` : "";
}

function cutoffWords(cutoff: number): string {
  const years = `${Math.abs(cutoff)} ${Math.abs(cutoff) === 1 ? "year" : "years"}`;
  return cutoff === 0 ? "the benchmark’s release" : `${years} ${cutoff < 0 ? "before" : "after"} release`;
}

/** The controls of the refit, which change `state`. Returns what sets them, and the results, from it. */
export function createRefitView(
  engine: Engine,
  setup: ExplorerSetup,
  state: State,
  changed: Changed,
  showVerdict: () => void,
): () => void {
  const { settings } = setup;
  const pages = readDirectory(setup.directory);
  const form = byId<HTMLFormElement>("choices");
  const [focusBox, driftBox, affinitiesBox, cutoffBox] = ["focus", "drift", "affinities", "cutoff"].map((name) =>
    control(form, name),
  );
  const showChart = createChartView(byId("refit-chart"), pages);

  const showStatus = (text: string, hasEstimate: boolean): void => {
    byId("refit-status").textContent = text;
    byId("refit-status").classList.toggle("notice", !hasEstimate);
    for (const id of ["refit-summary", "refit-verdict", "refit-estimates"]) byId(id).hidden = !hasEstimate;
    if (!hasEstimate) showChart(undefined);
  };
  const showRefit = latestOnly(
    byId("refit-results"),
    async () => {
      const { choices } = state;
      const { result, milliseconds } = await engine("refit", choices);
      if ("problem" in result) return showStatus(`No estimate. ${result.problem}`, false);
      if (choices.focus) result.notes.push(`The published column has a contrast only for ${settings.focus}.`);
      showStatus(describe(result, choices, milliseconds), true);
      const [focus, fitted] = [choices.focus || settings.focus, formOf(choices)];
      const { steps, thin } = setup.published[fitted];
      // The build contrasts only its own focus lab with the rest.
      const published = focus === settings.focus ? setup.published[fitted] : { steps, thin };
      for (const heading of document.querySelectorAll("th.published")) heading.textContent = PUBLISHED_NAMES[fitted];
      showTables(result, published, focus, pages);
      showChart(refitChart(result, published, fitted, focus, settings.scale.unit));
    },
    (error) => {
      showStatus("No estimate. The solver stopped.", false);
      showFailure(error);
    },
  );

  const showResults = (): void => {
    const { drift, affinities, cutoff } = state.choices;
    Object.assign(driftBox, { checked: drift || affinities, disabled: affinities });
    byId("cutoff-words").textContent = cutoffBox.ariaValueText = cutoffWords(cutoff);
    showRefit();
    showVerdict();
  };
  const choose = (changes: Partial<Choices>, field?: HTMLElement): void => {
    state.choices = { ...state.choices, ...changes };
    changed(field);
    showResults();
  };
  const tickBenchmarks = createPicker(byId("without-benchmarks"), setup.benchmarks, (withoutBenchmarks) =>
    choose({ withoutBenchmarks }),
  );
  const tickModels = createPicker(byId("without-models"), setup.models, (withoutModels) => choose({ withoutModels }));
  const show = (): void => {
    const { choices } = state;
    focusBox.value = choices.focus || settings.focus;
    affinitiesBox.checked = choices.affinities;
    cutoffBox.value = String(choices.cutoff);
    tickBenchmarks(choices.withoutBenchmarks);
    tickModels(choices.withoutModels);
    showResults();
  };

  focusBox.addEventListener("change", () => choose({ focus: focusBox.value === settings.focus ? "" : focusBox.value }));
  driftBox.addEventListener("change", () => choose({ drift: driftBox.checked }));
  affinitiesBox.addEventListener("change", () => choose({ affinities: affinitiesBox.checked }));
  cutoffBox.addEventListener("input", () => choose({ cutoff: cutoffBox.valueAsNumber }, cutoffBox));
  byId("reset-choices").addEventListener("click", () => {
    state.choices = readState("").choices;
    changed();
    show();
  });
  return show;
}
