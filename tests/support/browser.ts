import { once } from "node:events";
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import sirv from "sirv";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { groupBy } from "../../analysis/core/groups.ts";
import { findBrowser } from "../../scripts/find-browser.js";

export const BASE = "/a/b/";
export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 390, height: 844 };

/** Playwright's assertions, which wait for the page, with time to spare for a busy machine. */
export const eventually = expect.configure({ timeout: 30_000 });

export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("No browser was found. Run: node scripts/ensure-browser.js");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

/** Serves a folder on loopback under `base` and nowhere else, so that a link which ignores the base is a 404. */
export async function serveFolder(folder, base = BASE) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close };
}

/** Of the many pages in one folder, such as the models', the smallest and the largest stand for all. */
function oneOfEachKind({ folder, routes }) {
  const sizeOf = (route) => statSync(join(folder, route, route.endsWith(".html") ? "" : "index.html")).size;
  const kinds = groupBy(routes, (route) => route.replace(/(?<=\/)[^/]+/, "*"));
  const bySize = [...kinds.values()].map((kind) => kind.sort((a, b) => sizeOf(a) - sizeOf(b)));
  return bySize.flatMap((kind) => [...new Set([kind[0], kind.at(-1)])]);
}

/**
 * One site for all the tests of a file. `build(folder, scratch)` writes it, for the base path `BASE`.
 * `site.open(route, options)` gives a page, with options of a Playwright context, that closes with the running test.
 * The page lists in `faults` its script errors, its failed requests and any request to another host, which is not sent.
 */
export function useSite(build) {
  const site = { folder: "", scratch: "", url: "", routes: [], kinds: [], open };
  let browser;
  let server;

  async function open(route, options = {}) {
    const context = await browser.newContext({ viewport: DESKTOP, ...options });
    onTestFinished(() => context.close());
    context.setDefaultTimeout(120_000);
    const page = Object.assign(await context.newPage(), { faults: [], loaded: [] });
    await context.route(
      (url) => url.origin !== new URL(site.url).origin,
      (request) => {
        page.faults.push(`another host: ${request.request().url()}`);
        return request.abort();
      },
    );
    page.on("pageerror", (error) => page.faults.push(`script error: ${error.message}`));
    page.on("dialog", (dialog) => {
      page.faults.push(`dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    page.on("response", (response) => {
      page.loaded.push(response);
      if (response.status() >= 400) page.faults.push(`${response.status()}: ${response.url()}`);
    });
    await page.goto(site.url + route);
    if (options.javaScriptEnabled !== false) await settle(page);
    return page;
  }

  beforeAll(async () => {
    site.scratch = realpathSync(mkdtempSync(join(tmpdir(), "eci-browser-")));
    site.folder = join(site.scratch, "site");
    await build(site.folder, site.scratch);
    site.routes = readdirSync(site.folder, { recursive: true })
      .filter((path) => path.endsWith(".html"))
      .map((path) => path.replaceAll("\\", "/").replace(/index\.html$/, ""))
      .sort();
    site.kinds = oneOfEachKind(site);
    [browser, server] = await Promise.all([launchBrowser(), serveFolder(site.folder)]);
    site.url = server.url;
  }, 600_000);
  afterAll(async () => {
    await browser?.close();
    server?.close();
    rmSync(site.scratch, { recursive: true, force: true });
  });
  return site;
}

/** Waits for the fonts, and for the explorer to finish fitting and drawing. */
export async function settle(page) {
  await page.evaluate(async () => {
    await document.fonts.ready;
    // A change of size reaches its observers in the next frame.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  });
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"], #explorer[hidden]'));
}
