import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { terminalReporter } from "../../analysis/pipeline/progress.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** One study comes from the cache; the other does a third of its 900 replicates in thirty seconds, then the rest. */
function play(output, env) {
  const written = [];
  const { progress, note } = terminalReporter({ ...output, write: (text) => written.push(text) }, env);
  const studies = [
    { id: "base", replicates: 0 },
    { id: "boot", replicates: 900 },
  ];
  progress({ type: "planned", studies, threads: 1 });
  progress({ type: "finished", study: "base", cached: true });
  progress({ type: "started", study: "boot" });
  progress({ type: "queued", study: "boot", items: 900 });
  vi.advanceTimersByTime(29_999);
  progress({ type: "worked", study: "boot", items: 300, seconds: 30 });
  vi.advanceTimersByTime(1);
  const midway = written.at(-1);
  note("Mind the gap.");
  progress({ type: "finished", study: "boot", cached: false });
  progress({ type: "ended" });
  return { written, midway };
}

it("draws a bar with the time left on a terminal, within its width", () => {
  const { midway, written } = play({ isTTY: true, columns: 60 }, {});
  expect(midway).toBe("\r\x1b[2K███████░░░░░░░░░░░░░░░░░ 1/2 studies, about 1 min 10 s left");
  expect(written.at(-2)).toBe("\r\x1b[2Knote: Mind the gap.\n");
  expect(vi.getTimerCount()).toBe(0);
});

it.each([
  [{ isTTY: true }, { CI: "true" }],
  [{}, {}],
])("writes plain lines in CI and into a pipe (%#)", (output, env) => {
  expect(play(output, env).written).toEqual([
    "1/2 studies (boot)\n",
    "1/2 studies, about 1 min 10 s left (boot)\n",
    "note: Mind the gap.\n",
    "[2/2] boot (30 s)\n",
    "2 studies in 30 s: 1 computed, 1 from the cache\n",
  ]);
});
