import { mergedName } from "../../analysis/model/groups.ts";
import { columnsOf } from "./columns.ts";
import type { ExplorerSetup } from "./setup.ts";
import { readState, type State } from "./state.ts";

type Known = Pick<ExplorerSetup, "labs" | "focusLabs" | "models" | "benchmarks" | "coverage" | "settings">;

function folded(name: string): string {
  return name.normalize("NFC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Letter case and spacing count only where they are all that tells two names apart. */
function findName(typed: string, among: string[]): string | undefined {
  const alike = among.includes(typed) ? [typed] : among.filter((name) => folded(name) === folded(typed));
  return alike.length === 1 ? alike[0] : undefined;
}

/**
 * The state that an address asks for, in these data's own spelling. A link may be typed, or come from a report on other
 * data: the names that are not here are dropped and listed, and so is a filter on dates that nobody gave.
 */
export function followLink(query: string, known: Known): { state: State; unknown: string[] } {
  const [{ filters, sort, choices }, usual] = [readState(query), readState("")];
  const { coverage, settings } = known;
  const unknown = new Set<string>();
  const keep = (typed: string[], find: (name: string) => string | undefined): string[] => {
    const found = new Set<string>();
    for (const name of typed.filter(Boolean)) {
      const own = find(name);
      if (own === undefined) unknown.add(name);
      else found.add(own);
    }
    return [...found];
  };
  const one = (typed: string, find: (name: string) => string | undefined): string => keep([typed], find)[0] ?? "";
  const model = (name: string): string | undefined => findName(name, known.models);
  const benchmark = (name: string): string | undefined => findName(name, known.benchmarks);
  const labAmong = (labs: string[]) => (name: string) => {
    const beforeMerges = findName(name, Object.values(settings.labs.merge).flat());
    return findName(name, labs) ?? (beforeMerges && findName(mergedName(beforeMerges, settings), labs));
  };
  const given = (isGiven: boolean) => (text: string) => (isGiven ? text : undefined);
  const focus = one(choices.focus, labAmong(known.focusLabs));
  const state: State = {
    filters: {
      lab: one(filters.lab, labAmong(known.labs)),
      model: filters.model,
      benchmark: one(filters.benchmark, benchmark),
      from: one(filters.from, given(coverage.modelDates)),
      to: one(filters.to, given(coverage.modelDates)),
      side: one(filters.side, given(coverage.dates)) ? filters.side : "",
    },
    sort: columnsOf(coverage).some(({ field }) => field === sort.field) ? sort : usual.sort,
    choices: {
      ...choices,
      focus: focus === settings.focus ? "" : focus,
      withoutBenchmarks: keep(choices.withoutBenchmarks, benchmark),
      withoutModels: keep(choices.withoutModels, model),
    },
  };
  return { state, unknown: [...unknown] };
}
