import type { AnalysisManifest, Results } from "../../analysis/artifacts/types.ts";
import { groupBy } from "../../analysis/core/groups.ts";
import { count, signed, someOf } from "../../analysis/core/words.ts";
import { joinNames } from "../prose/format.ts";
import { listDeletions, moveAlone } from "./cells/deletions.ts";
import type { DataChanges, Split } from "./cells/split.ts";
import { byKind, largestFirst, sumOf, tellKind, tellPart } from "./cells/words.ts";
import { type EstimateChange, moveOf, nameEstimate } from "./estimates.ts";
import { compareCode, compareSettings, hasCodeChanged } from "./setup.ts";

export interface Analysed extends Results {
  manifest: AnalysisManifest;
}

/** Something that changed, and its share of each estimate's move. */
interface Suspect {
  clause: string;
  share(estimate: EstimateChange): number | null;
}

/** A smaller move in a contrast is not worth naming a culprit for. */
const LEAST_MOVE = 0.01;
/** The share of a move from which a change is its main cause. */
const MAIN = 0.5;
const MOST_KINDS = 3;

function tellSettings({ manifest: before }: Analysed, { manifest: after }: Analysed): string[] {
  const names = compareSettings(before.settings, after.settings).map(({ setting }) => setting);
  return names.length > 0 ? [`the ${names.length === 1 ? "setting" : "settings"} ${someOf(names, 3)} changed`] : [];
}

/** In tiers, from the most particular: a whole kind of change is blamed only where no single one will do. */
function suspectsAmong(splits: Split[], [settings = "the settings changed"]: string[]): Suspect[][] {
  const suspect = (clause: string, of: (split: Split) => number | null): Suspect => ({
    clause,
    share(estimate) {
      const split = splits.find((one) => nameEstimate(one.estimate) === nameEstimate(estimate));
      return split ? of(split) : null;
    },
  });
  const singles = splits.flatMap(({ parts }) => largestFirst(parts).map(tellPart));
  const kinds = byKind(splits[0].parts).map(tellKind);
  return [
    [
      ...[...new Set(singles)].map((clause) =>
        suspect(clause, ({ parts }) => largestFirst(parts).find((part) => tellPart(part) === clause)?.move ?? null),
      ),
      suspect(settings, ({ totals }) => totals.settings),
      suspect("the code changed", ({ totals }) => totals.code),
    ],
    kinds.map((clause) =>
      suspect(clause, ({ parts }) => sumOf(byKind(parts).find((own) => tellKind(own) === clause) ?? [])),
    ),
  ];
}

/** As in "moves the two estimates by −0.15 and −0.32". */
function tellShares({ share }: Suspect, estimates: EstimateChange[]): string {
  const known = estimates.filter((estimate) => share(estimate) !== null);
  const [{ method, labs }] = known;
  const one = method === "step" ? "the original's estimate" : `the estimate for ${labs.new}`;
  const amounts = known.map((estimate) => signed(share(estimate) as number));
  return `moves ${known.length > 1 ? "the two estimates" : one} by ${joinNames(amounts)}`;
}

/** Names what made most of the move in the first estimate that moved. Null if none did, or nothing can be blamed. */
function blame(tiers: Suspect[][], all: EstimateChange[], { isSure }: { isSure: boolean }): string | null {
  const isKnown = (estimate: EstimateChange): boolean => tiers[0].some(({ share }) => share(estimate) !== null);
  const first = all.find((estimate) => Math.abs(moveOf(estimate) ?? 0) >= LEAST_MOVE && isKnown(estimate));
  if (!first) return null;
  const part = ({ share }: Suspect): number => (share(first) ?? 0) / (moveOf(first) as number);
  const leaders = tiers.map((tier) => tier.toSorted((a, b) => part(b) - part(a))[0]).filter(Boolean);
  const main = leaders.find((suspect) => part(suspect) > MAIN);
  const named = main ?? leaders[0];
  if (!main && (!isSure || part(named) <= 0)) return null;
  const opening = main
    ? `The ${isSure ? "main" : "likeliest"} cause of the move is`
    : "No one change made most of the move. The largest is";
  const estimates = all.filter((estimate) => estimate.labs.new === first.labs.new && moveOf(estimate) !== null);
  return `${opening} that ${named.clause}, which alone ${tellShares(named, estimates)}.`;
}

function listCauses(clauses: string[]): string {
  if (clauses.length === 0) return "";
  if (clauses.length === 1) return `The cause is that ${clauses[0]}.`;
  return `Several things happened: ${clauses.join("; ")}.`;
}

function atMost(clauses: string[]): string[] {
  return clauses.length > MOST_KINDS ? [...clauses.slice(0, MOST_KINDS), "more of the data changed"] : clauses;
}

/**
 * One sentence on why the estimates moved, or "" if the cells, the settings and the code are the same. `data` is null
 * where a side's cells are not at hand; what came and went is then read from the sides' tables.
 */
export function tellCause(
  before: Analysed,
  after: Analysed,
  estimates: EstimateChange[],
  data: DataChanges | null,
): string {
  const settings = tellSettings(before, after);
  const others = [
    ...settings,
    ...(hasCodeChanged(compareCode(before.manifest, after.manifest)) ? ["the code changed"] : []),
  ];
  if (before.manifest.cellsHash === after.manifest.cellsHash) return listCauses(others);
  if (data) {
    const { parts, splits } = data;
    const isSingle = parts.length === 1 && parts[0].names.length === 1;
    const clauses = [
      ...atMost(isSingle ? [tellPart(parts[0])] : byKind(splits.at(-1)?.parts ?? parts).map(tellKind)),
      ...others,
    ];
    const isShared = splits.length > 0 && !(isSingle && others.length === 0);
    return (isShared && blame(suspectsAmong(splits, settings), estimates, { isSure: true })) || listCauses(clauses);
  }
  const deletions = listDeletions(before, after);
  const suspects = deletions.map(
    (deletion): Suspect => ({
      clause: `the ${deletion.axis} ${deletion.name} was ${deletion.verb}`,
      share: (estimate) => moveAlone(before, after, estimate, deletion),
    }),
  );
  const kinds = [...groupBy(deletions, ({ axis, verb }) => `${axis} ${verb}`).values()].map(
    (own) => `${count(own.length, `${own[0].axis} was`, `${own[0].axis}s were`)} ${own[0].verb}`,
  );
  const changed = `the data changed${kinds.length > 0 ? ` (${kinds.join(", ")})` : ""}`;
  return blame([suspects], estimates, { isSure: false }) ?? listCauses([changed, ...others]);
}
