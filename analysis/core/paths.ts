import { join, relative } from "node:path";

/** A path as someone in the working folder would type it, for messages. */
export function shownPath(path: string): string {
  const fromHere = relative(process.cwd(), path) || ".";
  return fromHere.startsWith(join("..", "..")) ? path : fromHere;
}
