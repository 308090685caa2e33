import { followLink } from "../link.ts";
import type { ExplorerSetup } from "../setup.ts";
import { readState } from "../state.ts";
import { keepAddress } from "./address.ts";
import { createCellsView } from "./cells-view.ts";
import { addOptions, byId } from "./dom.ts";
import { loadCells, startEngine } from "./engine.ts";
import { showFailure } from "./failure.ts";
import { createRefitView } from "./refit-view.ts";
import { createVerdictView } from "./verdict-view.ts";

async function start(root: HTMLElement): Promise<void> {
  const setup: ExplorerSetup = JSON.parse(root.dataset.setup ?? "");
  for (const list of root.querySelectorAll<HTMLElement>("[data-names]")) {
    addOptions(list, setup[list.dataset.names as "labs" | "focusLabs" | "models" | "benchmarks"]);
  }
  for (const form of root.querySelectorAll("form")) form.addEventListener("submit", (event) => event.preventDefault());
  const cells = loadCells(setup.cellsUrl);
  const engine = startEngine(setup, cells);
  const { result } = await engine("explore");
  byId("explore-loading").hidden = true;
  root.hidden = false;

  const state = readState("");
  const address = keepAddress(state, showAddress);
  const views = [createCellsView(result, setup, state, address.remember)];
  if (!setup.whyNoRefit) {
    // The rule takes seconds where a refit takes a moment, so it has a worker of its own.
    const showVerdict = createVerdictView(startEngine(setup, cells), setup, state);
    views.push(createRefitView(engine, setup, state, address.remember, showVerdict));
  }

  function showAddress(): void {
    const { state: linked, unknown } = followLink(location.search, setup);
    Object.assign(state, linked);
    address.replace();
    const notice = byId("explore-notice");
    notice.textContent = `The link asks for what these data do not hold, which is ignored: ${unknown.join(", ")}.`;
    notice.hidden = unknown.length === 0;
    for (const show of views) show();
  }
  showAddress();
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

start(byId("explorer")).catch(showFailure);
