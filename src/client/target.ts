/** The element that the address's anchor names. `:target` may not match it yet when a script first runs. */
export function targetOfAddress(): HTMLElement | null {
  return document.getElementById(decodeURIComponent(location.hash.slice(1)));
}

/** Opens the folds around an element, and switches its figure to the view that has it. */
export function reveal(element: Element): void {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  const view = element.closest<HTMLElement>("[data-view]")?.dataset.view;
  if (view) element.closest("figure")?.querySelector<HTMLElement>(`.figure-views [value="${view}"]`)?.click();
}
