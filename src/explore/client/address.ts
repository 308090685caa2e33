import { type State, writeState } from "../state.ts";

/** Safari refuses more than a hundred changes of address in ten seconds, which one drag of a slider can make. */
const DELAY = 150;

/** `field` is the box or slider that made the change, if one did. */
export type Changed = (field?: EventTarget | null) => void;

export interface Address {
  /** Makes the state a step in the history. A run of edits in one field, such as a typed name or a drag, is one step. */
  remember: Changed;
  /** Writes the state in place of the present step. */
  replace(): void;
}

/** Keeps the address in step with `state`, and calls `moved` when Back or Forward brings other choices. */
export function keepAddress(state: State, moved: () => void): Address {
  let editing: EventTarget | null | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let query = "";
  const address = (): URL => Object.assign(new URL(location.href), { search: query });
  const cancel = (): void => {
    clearTimeout(timer);
    timer = undefined;
  };
  const flush = (): void => {
    cancel();
    history.replaceState(null, "", address());
  };

  addEventListener("focusout", () => {
    if (timer) flush();
    editing = undefined;
  });
  addEventListener("popstate", () => {
    cancel();
    editing = undefined;
    // A link to a heading is a step in the history too, and must not turn the table back to its first page.
    if (location.search !== address().search) moved();
  });
  return {
    replace() {
      query = writeState(state);
      flush();
    },
    remember(field) {
      const next = writeState(state);
      if (next === query) return;
      const goesOn = field && field === editing;
      if (goesOn) timer ??= setTimeout(flush, DELAY);
      else if (timer) flush();
      [query, editing] = [next, field];
      if (!goesOn) history.pushState(null, "", address());
    },
  };
}
