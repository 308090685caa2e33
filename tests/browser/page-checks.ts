import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { PHONE, settle } from "../support/browser.ts";

// Each check takes an open page and returns its faults as sentences.

export async function accessibilityFaults(page, { rules, within } = {}) {
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
  if (rules) axe.withRules(rules);
  if (within) axe.include(within);
  const { violations } = await axe.analyze();
  return violations.map(({ id, nodes }) => `axe ${id} (${nodes.length}): ${nodes[0].html.slice(0, 200)}`);
}

export function duplicateIds(page) {
  return page.evaluate(() => {
    const ids = [...document.querySelectorAll("[id]")].map(({ id }) => id).sort();
    return ids.filter((id, i) => id === ids[i - 1]).map((id) => `duplicate id: ${id}`);
  });
}

export function overflowFaults(page) {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const culprit = [...document.querySelectorAll("body *")].findLast(
      (element) =>
        element.getBoundingClientRect().right > clientWidth + 1 && !element.closest(".scroll, .katex-mathml"),
    );
    return [`the page is ${scrollWidth} px wide in a window of ${clientWidth}: ${culprit?.outerHTML.slice(0, 200)}`];
  });
}

/** Every label of every visible chart lies inside it, can be read, and covers no other. */
export function chartTextFaults(page) {
  return page.evaluate(() => {
    const faults = [];
    for (const svg of document.querySelectorAll(".chart svg")) {
      const frame = svg.getBoundingClientRect();
      if (frame.width === 0) continue;
      const say = (fault) => faults.push(`figure ${svg.closest("figure").id} at ${innerWidth} px: ${fault}`);
      const zoom = frame.width / svg.viewBox.baseVal.width;
      if (zoom < 0.88) say(`shrunk to ${zoom.toFixed(2)} of its size`);
      const boxes = [...svg.querySelectorAll("text")]
        .flatMap((text) => (text.children.length ? [...text.children] : [text]))
        .filter((text) => text.textContent.trim())
        .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect() }));
      for (const [i, { text, box }] of boxes.entries()) {
        const beyond = [frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom];
        if (Math.max(...beyond) > 0.5) say(`"${text}" sticks out by ${Math.max(...beyond).toFixed(1)} px`);
        // A text's box is taller than its letters, so neighbouring lines may share a few pixels.
        const covered = boxes
          .slice(0, i)
          .find(
            (other) =>
              Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) > 1 &&
              Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top) > 4 * zoom,
          );
        if (covered) say(`"${text}" covers "${covered.text}"`);
      }
    }
    return faults;
  });
}

/** Text that is drawn smaller than 10 px. Indices in formulas and the marks of notes are meant to be small. */
export function smallTextFaults(page) {
  return page.evaluate(() => {
    const faults = new Map();
    for (const element of document.querySelectorAll("body *:not(.katex *, sub, sup, sup *, style, title)")) {
      const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
      if (!hasText || element.getBoundingClientRect().width <= 1) continue;
      const zoom = element instanceof SVGElement ? Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b) : 1;
      const size = Number.parseFloat(getComputedStyle(element).fontSize) * zoom;
      const place = element.closest("figure")?.id ?? `${element.localName}.${element.className}`;
      if (size < 9.995) faults.set(place, `${place}: "${element.textContent.slice(0, 40)}" is ${size.toFixed(1)} px`);
    }
    return [...faults.values()];
  });
}

/** The gzipped bytes of all the JavaScript that a page has run so far. */
export async function scriptBytes(page) {
  const files = page.loaded.filter((response) => /\.m?js$/.test(new URL(response.url()).pathname));
  const inline = await page.$$eval("script:not([src], [type$='json'])", (all) => all.map((one) => one.textContent));
  const texts = [...inline, ...(await Promise.all(files.map((response) => response.body())))];
  return texts.reduce((sum, text) => sum + gzipSync(text).length, 0);
}

export async function chooseView(page, view) {
  await page.$$eval(`.figure-views [value="${view}"]`, (radios) => {
    for (const radio of radios) radio.click();
  });
}

export function openFolds(page) {
  return page.$$eval("details", (all) => {
    for (const details of all) details.open = true;
  });
}

/** All that any page of any report must pass, on a desktop and a phone, light and dark. */
export async function pageFaults(page) {
  await openFolds(page);
  const faults = [...(await duplicateIds(page)), ...(await overflowFaults(page)), ...(await chartTextFaults(page))];
  faults.push(...(await accessibilityFaults(page)));

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize(PHONE);
  await settle(page);
  faults.push(...(await overflowFaults(page)), ...(await chartTextFaults(page)), ...(await smallTextFaults(page)));
  // The other rules do not depend on colour or width.
  const rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"];
  faults.push(...(await accessibilityFaults(page, { rules })));

  if (await page.$(".figure-views")) {
    for (const view of ["table", "download"]) {
      await chooseView(page, view);
      faults.push(...(await overflowFaults(page)));
    }
  }
  return [...faults, ...page.faults];
}
