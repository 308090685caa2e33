/** The element that the address's anchor names. */
export function targetOfAddress(): HTMLElement | null {
  return document.querySelector(":target");
}

/** Opens the folds around an element, and switches its figure to the view that has it. */
export function reveal(element: Element): void {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const view = element.closest<HTMLElement>("[data-view]")?.dataset.view;
  if (view) element.closest("figure")?.querySelector<HTMLElement>(`.figure-views [value="${view}"]`)?.click();
}
