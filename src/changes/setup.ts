import { isDeepStrictEqual } from "node:util";
import type { Manifest } from "../../analysis/artifacts/types.ts";
import { keysOfBoth } from "../../analysis/core/words.ts";

export interface SettingChange {
  /** Its path, such as `ridges.drift`. */
  setting: string;
  /** Null where it was not set. */
  old: unknown;
  new: unknown;
}

/** Studies by id. One counts as changed when anything that it imports did. */
export interface CodeChanges {
  changed: string[];
  added: string[];
  removed: string[];
  /** How many studies the two have in common. */
  shared: number;
  /** The two versions of eci-report, where they differ. */
  versions: { old: string; new: string } | null;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function compareSettings(before: unknown, after: unknown, path: string[] = []): SettingChange[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (!isRecord(before) || !isRecord(after))
    return [{ setting: path.join("."), old: before ?? null, new: after ?? null }];
  return keysOfBoth(before, after).flatMap((key) => compareSettings(before[key], after[key], [...path, key]));
}

export function compareCode(before: Manifest, after: Manifest): CodeChanges {
  const ids = keysOfBoth(before.studies, after.studies);
  const lacking = ({ studies }: Manifest): string[] => ids.filter((id) => !Object.hasOwn(studies, id));
  const [added, removed] = [lacking(before), lacking(after)];
  const shared = ids.filter((id) => !added.includes(id) && !removed.includes(id));
  return {
    changed: shared.filter((id) => before.studies[id].codeHash !== after.studies[id].codeHash),
    added,
    removed,
    shared: shared.length,
    versions: before.version === after.version ? null : { old: before.version, new: after.version },
  };
}

export function hasCodeChanged({ changed, added, removed, versions }: CodeChanges): boolean {
  return changed.length + added.length + removed.length > 0 || versions !== null;
}
