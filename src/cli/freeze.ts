import { join } from "node:path";
import { withTemporaryFolder } from "../../analysis/artifacts/folder.ts";
import type { AnalysisManifest, Place, Prose } from "../../analysis/artifacts/types.ts";
import { artifactFiles, type Files } from "../../analysis/artifacts/write.ts";
import type { Project } from "../../analysis/config/project.ts";
import { ReportError } from "../../analysis/core/errors.ts";
import { VERSION } from "../../analysis/core/package.ts";
import { editionPath } from "../editions/addresses.ts";
import { pagesOf } from "../editions/archive.ts";
import { describeChanges } from "../editions/changes.ts";
import { frozenContent } from "../editions/frozen.ts";
import { hashContent } from "../editions/made-with.ts";
import type { Imprint, StoredEdition } from "../editions/types.ts";
import { checkFree, storeEdition } from "../editions/write.ts";
import { buildSite, type RunOptions } from "../integration/run.ts";
import { refuseCopies } from "../review/baseline.ts";
import { publicAddress } from "../site/addresses.ts";
import { listPages } from "../site/listing.ts";
import { generatedRoutes, readSitePages } from "../site/registry.ts";
import { currentSite, type SiteContent } from "../site/site.ts";

/** The one input that holds no score. */
const REGISTRATIONS = "inputs/registrations.json";

function datesRead({ origin, others }: AnalysisManifest): string[] {
  return [origin, ...others].flatMap(({ date }) => date ?? []).sort();
}

function noteLaterData(manifest: AnalysisManifest): void {
  const { date } = manifest.origin;
  const later = datesRead(manifest).filter((other) => date && other > date);
  if (later.length === 0) return;
  const hint = `To keep an edition to what was known on its date, set asOf: "snapshot" in the config.`;
  console.error(`note: The report is on the snapshot of ${date}, but also read ${later.join(" and ")}. ${hint}`);
}

/** An edition must say what the report says, even though it lacks the tables of cells. */
function refuseLostText(whole: Prose, kept: Prose): void {
  const said = ({ claims, printed }: Prose): { what: string; text: string; place: Place }[] => [
    ...claims.map(({ id, sentence, place }) => ({ what: `The claim "${id}"`, text: sentence, place })),
    ...printed.map(({ key, text, place }) => ({ what: `The passage that prints ${key}`, text, place })),
  ];
  const stays = new Set(said(kept).map((one) => JSON.stringify(one)));
  const problems = said(whole)
    .filter((one) => !stays.has(JSON.stringify(one)))
    .map(({ what, place: { file, line } }) => ({
      ...{ file, line },
      message: `${what} needs a table of single scores, which an edition may not carry.`,
      hint: "Let it rest on values instead. If the data's licence allows it, set editions: { cells: true } in the config.",
    }));
  if (problems.length > 0) throw new ReportError(problems);
}

/** Reads the report as a build would, and decides what the edition holds and says of itself. */
async function plan(
  name: string,
  { config }: Project,
  content: SiteContent,
): Promise<{ imprint: Imprint; artifacts: Files }> {
  const { root, results, carried, editions = { published: [], changes: null } } = content;
  const manifest = results.manifest as AnalysisManifest;
  const { cells } = config.editions;
  const isDated = config.asOf && config.asOf !== "snapshot";
  if (!config.asOf) noteLaterData(manifest);
  const asOf = (isDated ? config.asOf : datesRead(manifest).at(-1)) ?? null;
  const frozen: Imprint = { name, frozen: new Date().toISOString(), asOf, cells, changes: null };

  const source = { ...content, editions: { ...editions, frozen } };
  const routes = generatedRoutes(source);
  const { pages, prose, problems } = readSitePages(source, routes);
  if (problems.length > 0) throw new ReportError(problems);
  if (!cells) {
    refuseCopies({ ...results, prose }, JSON.parse(String(await carried["cells.json"]())));
    refuseLostText(prose, readSitePages(frozenContent(content, frozen, { artifacts: {} }).content).prose);
  }
  const inputs = cells ? carried : { [REGISTRATIONS]: carried[REGISTRATIONS] };
  return {
    imprint: { ...frozen, changes: describeChanges(editions, { root, results, prose, pages, routes }) },
    artifacts: { ...artifactFiles({ ...results, prose }, { cellLevel: cells }), ...inputs },
  };
}

/** Builds the report strictly, and stores it in the project as an edition. */
export async function freeze(project: Project, name: string, options: RunOptions): Promise<StoredEdition> {
  await checkFree(project.home, name);
  return withTemporaryFolder(async (scratch) => {
    const out = await buildSite(project, {
      ...{ ...options, strict: true, out: join(scratch, "site") },
      async adapt(content, base) {
        const { imprint, artifacts } = await plan(name, project, content);
        const address = content.siteUrl && publicAddress({ ...content, base }, editionPath(name));
        return frozenContent(content, imprint, { artifacts, address });
      },
    });
    const site = currentSite();
    const { source, sourceHash, siteUrl: address, editions, artifacts } = site;
    const record = {
      ...(editions?.frozen as Imprint),
      finding: listPages(site).find(({ route }) => route === "/")?.title ?? site.title,
      ...{ source, sourceHash, address, pdf: site.pdf },
      madeWith: { version: VERSION, content: hashContent(project.root) },
    };
    return storeEdition(project.home, record, pagesOf(out), artifacts);
  });
}
