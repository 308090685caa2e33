import type { Artifacts } from "../../analysis/artifacts/types.ts";

/** As the subject of a sentence, the sides of which something holds. */
function sidesWhere([old, now]: boolean[]): string | null {
  return old && now ? "Both reports were" : old ? "The old report was" : now ? "The new report was" : null;
}

/** Why a comparison may mislead, in whole sentences. */
export function listCaveats(before: Artifacts, after: Artifacts): string[] {
  const sides = [before, after];
  const quick = sidesWhere(sides.map(({ manifest }) => "quick" in manifest && manifest.quick));
  const sample = sidesWhere(sides.map(({ manifest }) => "origin" in manifest && manifest.origin.kind === "sample"));
  const isMute = sides.map(({ prose }) => prose.claims.length + prose.printed.length === 0);
  const mute = isMute[0] !== isMute[1] && sidesWhere(isMute);
  return [
    sample && `${sample} built on the fictional sample, not on real scores.`,
    quick &&
      `${quick} built with --quick, so simulated values rest on few replicates, and a close claim may flip by chance.`,
    mute &&
      `${mute} made without its posts, as with --only, so the other's claims count as ${isMute[0] ? "added" : "removed"}.`,
  ].filter((caveat) => typeof caveat === "string");
}
