/** Makes a chart focusable, and passes on every event that its tooltips respond to. */
export function listenToChart(chart: HTMLElement, handle: (event: Event) => void): void {
  // An image may hold no links, and its tooltips do.
  chart.role = "group";
  chart.tabIndex = 0;
  chart.setAttribute("aria-description", "Use the arrow keys to read the values, and Tab to reach their links.");
  for (const type of ["pointermove", "pointerdown", "pointerleave", "keydown", "blur"]) {
    chart.addEventListener(type, handle);
  }
}
