import { once } from "node:events";
import { existsSync, type Stats } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { watch } from "chokidar";
import { MARKER } from "../../analysis/artifacts/marker.ts";
import type { Project } from "../../analysis/config/project.ts";
import { snapshotFolders } from "../../analysis/pipeline/data.ts";

/** No study reads these. The site's server watches those of them that it shows. */
const NOT_INPUTS = /^(content\/(posts|pages|figures)|public|tests|docs)(\/|$)|(^|\/)(node_modules|\.[^./][^/]*)(\/|$)/;
const INPUT_FILE = /\.([cm]?[jt]s|json|csv|tsv|txt|zip)$/i;

/** An editor's save is several events, and a copied file takes a moment to be whole. */
const SETTLE_MILLISECONDS = 120;

export interface InputWatcher {
  /** Also watches the data that a project's config names. */
  follow(project: Project): void;
  close(): Promise<void>;
}

/** Calls `changed` after any edit that could change the results. The cache then decides what is run again. */
export async function watchInputs(
  project: Project,
  data: string | undefined,
  changed: () => void,
): Promise<InputWatcher> {
  const { root } = project;
  const named = new Set<string>();

  function dataPaths(current: Project): string[] {
    const own = data ?? (current.config.data && resolve(root, current.config.data));
    const paths = [...snapshotFolders(current), ...(own ? [resolve(own)] : [])];
    const fresh = paths.filter((path) => !named.has(path) && existsSync(path));
    for (const path of fresh) named.add(path);
    return fresh;
  }

  function ignored(path: string, stats?: Stats): boolean {
    if (named.has(path)) return false;
    const top = [...named].find((folder) => path.startsWith(folder + sep)) ?? root;
    if (NOT_INPUTS.test(relative(top, path).replaceAll(sep, "/"))) return true;
    return stats?.isFile() ? !INPUT_FILE.test(path) : existsSync(join(path, MARKER));
  }

  let timer: NodeJS.Timeout | undefined;
  const watcher = watch([root, ...dataPaths(project)], { ignored, ignoreInitial: true });
  watcher.on("all", (event) => {
    if (event === "addDir" || event === "unlinkDir") return;
    clearTimeout(timer);
    timer = setTimeout(changed, SETTLE_MILLISECONDS);
  });
  await once(watcher, "ready");
  watcher.on("error", (error) => console.error(`warning: Some edits may be missed: ${error}`));
  return {
    follow: (current) => void watcher.add(dataPaths(current)),
    close: () => {
      clearTimeout(timer);
      return watcher.close();
    },
  };
}
