import type { ModelRow } from "../../../analysis/model/index/rows.ts";
import { element } from "../../client/dom.ts";
import { addOptions, byId } from "../../explore/client/dom.ts";
import { compareModels, describeComparison } from "../compare.ts";
import { follow } from "./address.ts";
import { describeFailure, fetchBoard } from "./tables.ts";

async function answer({ first, second }: Record<string, string>): Promise<HTMLElement[]> {
  if (!first || !second) return [];
  if (first === second) return [element("p", {}, "Choose two different models.")];
  const [verdict, lead] = describeComparison(compareModels(await fetchBoard(), first, second));
  return [element("p", {}, element("strong", {}, verdict), " ", lead)];
}

export function startComparing(models: ModelRow[]): void {
  const form = byId<HTMLFormElement>("compare-form");
  const names = models.map(({ model }) => model).sort(new Intl.Collator("en", { numeric: true }).compare);
  for (const select of form.querySelectorAll("select")) addOptions(select, names);
  let latest: object;
  follow(form, async (choices) => {
    latest = choices;
    const parts = await answer(choices).catch((error) => [
      element("p", { className: "notice" }, describeFailure(error)),
    ]);
    if (latest === choices) byId("comparison").replaceChildren(...parts);
  });
}
