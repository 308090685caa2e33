/** The address keeps a reader's choices, so that a link shows others the same. */
export function recall(name: string): string {
  return new URLSearchParams(location.search).get(name) ?? "";
}

export function remember(choices: Record<string, string>): void {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

/** Fills a form from the address, and calls `show` with its choices now and whenever they change. */
export function follow(form: HTMLFormElement, show: (choices: Record<string, string>) => void): void {
  const controls = [...form.querySelectorAll<HTMLInputElement>("[name]")];
  for (const control of controls) {
    if (control.type === "checkbox") control.checked = recall(control.name) !== "";
    else control.value = recall(control.name);
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
  }
  const read = (): Record<string, string> =>
    Object.fromEntries(
      controls.map(({ name, type, checked, value }) => [name, type === "checkbox" && !checked ? "" : value]),
    );
  form.addEventListener("input", () => {
    remember(read());
    show(read());
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  show(read());
}
