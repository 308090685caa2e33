import { count } from "../../../analysis/core/words.ts";
import type { ModelRow } from "../../../analysis/model/index/rows.ts";
import { element } from "../../client/dom.ts";
import { byId } from "../../explore/client/dom.ts";
import { follow } from "./address.ts";
import type { Line } from "./sort.ts";

function passes(row: ModelRow, { model, lab, since, frontier }: Record<string, string>): boolean {
  const words = model.toLowerCase().split(/\s+/);
  return (
    words.every((word) => row.model.toLowerCase().includes(word)) &&
    (!lab || row.lab === lab) &&
    (!since || (row.date ?? "") >= since) &&
    (!frontier || row.frontier === true)
  );
}

/** Hides the models that the filters leave out, and makes the download hold what is shown. */
export function filterModels(lines: Line<ModelRow>[]): void {
  follow(byId("model-filters"), (choices) => {
    for (const { data, element } of lines) element.hidden = !passes(data, choices);
    const shown = lines.filter(({ element }) => !element.hidden).length;
    const all = count(lines.length, "model");
    byId("model-count").textContent = shown === lines.length ? all : `${shown.toLocaleString("en")} of ${all}`;
  });

  byId("download-models").addEventListener("click", async (event) => {
    const shown = lines.filter(({ element }) => !element.hidden).map(({ data }) => data);
    if (shown.length === lines.length && shown.every(({ rank }, k) => rank === k + 1)) return;
    event.preventDefault();
    const { writeCsv } = await import("../../../analysis/data/table/write.ts");
    const file = new Blob([writeCsv(shown, Object.keys(lines[0].data))], { type: "text/csv" });
    element("a", { href: URL.createObjectURL(file), download: "models.csv" }).click();
  });
}
