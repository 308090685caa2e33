import { type Outcome, wordOutcome } from "../outcome.ts";
import type { JudgedLab, Problem } from "../refit.ts";
import type { ExplorerSetup } from "../setup.ts";
import type { Choices, State } from "../state.ts";
import { byId, latestOnly } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { showFailure } from "./failure.ts";

function keyOf({ cutoff, withoutBenchmarks, withoutModels }: Choices): string {
  return JSON.stringify([cutoff, withoutBenchmarks.toSorted(), withoutModels.toSorted()]);
}

/** Returns what puts the rule for naming a lab to the choices in `state`. The style sheet hides a busy verdict. */
export function createVerdictView(engine: Engine, { settings, registered }: ExplorerSetup, state: State): () => void {
  const judged = new Map<string, JudgedLab[] | Problem>();
  const show = ({ label, text }: Outcome): void => {
    byId("verdict-label").textContent = label;
    byId("verdict-text").textContent = text;
  };
  return latestOnly(
    byId("refit-verdict"),
    async () => {
      const { choices } = state;
      const labs = judged.get(keyOf(choices)) ?? (await engine("judge", choices)).result;
      judged.set(keyOf(choices), labs);
      if ("problem" in labs) show({ label: "No test", text: labs.problem });
      else show(wordOutcome(labs, choices, settings, registered));
    },
    (error) => {
      show({ label: "No test", text: "The solver stopped before it could apply the rule." });
      showFailure(error);
    },
  );
}
