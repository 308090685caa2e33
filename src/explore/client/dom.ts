import { href } from "../../client/base.ts";
import { element } from "../../client/dom.ts";
import type { ThingKind, ThingPages } from "../../things/addresses.ts";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A name, as a link to its page if it has one. */
export function linkedName(pages: ThingPages, kind: ThingKind, name: string): Node | string {
  const path = pages.pathOf(kind, name);
  return path ? element("a", { className: "thing", href: href(path) }, name) : name;
}

export function control<T extends HTMLElement = HTMLInputElement>(form: HTMLFormElement, name: string): T {
  return form.elements.namedItem(name) as T;
}

export function addOptions(list: HTMLElement, names: string[]): void {
  for (const name of names) list.append(new Option(name, name));
}

/**
 * Runs a job, and once more afterwards if it was asked for in the meantime, so that dragging a slider builds no queue.
 * The region is marked busy until then.
 */
export function latestOnly(
  region: HTMLElement,
  job: () => Promise<void>,
  failed: (error: unknown) => void,
): () => void {
  let [running, wanted] = [false, false];
  const run = async (): Promise<void> => {
    running = true;
    region.setAttribute("aria-busy", "true");
    while (wanted) {
      wanted = false;
      await job().catch(failed);
    }
    region.setAttribute("aria-busy", "false");
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void run();
  };
}
