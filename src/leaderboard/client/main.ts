import type { ModelRow } from "../../../analysis/model/index/rows.ts";
import { byId } from "../../explore/client/dom.ts";
import { startComparing } from "./compare-form.ts";
import { filterModels } from "./filter.ts";
import { startPlacing } from "./place-form.ts";
import { makeSortable } from "./sort.ts";
import { describeFailure, fetchRows } from "./tables.ts";

async function start(): Promise<void> {
  startPlacing();
  const [models, benchmarks] = await Promise.all(["index.models", "index.benchmarks"].map(fetchRows));
  filterModels(makeSortable(byId("model-table"), models as ModelRow[], "sort"));
  makeSortable(byId("benchmark-table"), benchmarks, "benchmarks");
  startComparing(models as ModelRow[]);
}

start().catch((error) => {
  const notice = byId("board-failure");
  notice.textContent = `${describeFailure(error)} Reload the page to sort, filter and compare.`;
  notice.hidden = false;
});
