import type { ExplorerSetup } from "../setup.ts";
import { dropUnknownNames, readState, writeState } from "../state.ts";
import { showCells } from "./cells-view.ts";
import { addOptions, byId, showFailure } from "./dom.ts";
import { startEngine } from "./engine.ts";
import { showRefit } from "./refit-view.ts";

/** Safari refuses more than a hundred changes of address in ten seconds, which one drag of a slider can make. */
const ADDRESS_DELAY = 150;

async function start(root: HTMLElement): Promise<void> {
  const setup: ExplorerSetup = JSON.parse(root.dataset.setup ?? "");
  const engine = startEngine(setup);
  const { state, unknown } = dropUnknownNames(readState(location.search), setup);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const remember = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      history.replaceState(null, "", Object.assign(new URL(location.href), { search: writeState(state) }));
    }, ADDRESS_DELAY);
  };
  for (const list of root.querySelectorAll<HTMLElement>("[data-names]")) {
    addOptions(list, setup[list.dataset.names as "labs" | "models" | "benchmarks"]);
  }
  for (const form of root.querySelectorAll("form")) form.addEventListener("submit", (event) => event.preventDefault());

  const { result } = await engine.explore();
  const notice = byId("explore-notice");
  notice.textContent = `The link names what these data do not hold, which is ignored: ${unknown.join(", ")}.`;
  notice.hidden = unknown.length === 0;
  root.hidden = false;
  showCells(result, setup.settings, state, remember);
  showRefit(engine, setup, state, remember);
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

Object.assign(byId("explore-notice"), { hidden: false, textContent: "Loading the cells…" });
start(byId("explorer")).catch(showFailure);
