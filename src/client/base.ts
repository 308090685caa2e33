import { withBase } from "../site/addresses.ts";

/** A path from the site's root. Scripts are served from `assets/`, so their own address gives the base. */
export function href(path: string): string {
  return withBase(new URL("..", import.meta.url).pathname, path);
}

export async function fetchJson<T>(address: string): Promise<T> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

/** Loads a thing when it is first wanted, and keeps it. After a failure, the next call tries again. */
export function onDemand<T>(load: (name: string) => Promise<T>): (name?: string) => Promise<T> {
  const loaded = new Map<string, Promise<T>>();
  return (name = "") => {
    const loading = loaded.get(name) ?? load(name);
    loaded.set(name, loading);
    loading.catch(() => loaded.delete(name));
    return loading;
  };
}
