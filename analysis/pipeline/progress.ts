import { count } from "../core/words.ts";
import { createTracker, type Estimate } from "./time-left.ts";
import type { ProgressEvent, Reporter } from "./types.ts";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[2K";
/** Milliseconds between redraws of the bar, and between the lines that show a log that a long study is alive. */
const TICK = { bar: 150, log: 15_000 };

export interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

export function formatSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${seconds < 9.95 ? seconds.toFixed(1) : whole} s`;
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

function describe({ finished, studies, secondsLeft, running }: Estimate): string {
  const left =
    secondsLeft === undefined ? "" : `, about ${formatSeconds(Math.ceil(secondsLeft)).replace(".0", "")} left`;
  return `${finished}/${studies} studies${left}${running.length > 0 ? ` (${running.join(", ")})` : ""}`;
}

/** A bar with the time left on a terminal, and plain lines anywhere else. */
export function terminalReporter(output: Output = process.stderr, env: NodeJS.ProcessEnv = process.env): Reporter {
  const drawsBar = Boolean(output.isTTY) && !env.CI && env.TERM !== "dumb";
  const startedAt = new Map<string, number>();
  const since = (time: number): number => (performance.now() - time) / 1000;
  let tracker = createTracker();
  let began = 0;
  let filled = 0;
  let timer: NodeJS.Timeout | undefined;

  function say(line: string): void {
    output.write(`${drawsBar ? CLEAR_LINE : ""}${line}\n`);
  }

  function tick(): void {
    const estimate = tracker.estimate(since(began));
    // The estimate can grow, but a bar that shrinks looks like a fault.
    filled = Math.max(filled, Math.floor(estimate.share * BAR_WIDTH));
    const bar = `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${describe(estimate)}`;
    if (drawsBar) output.write(CLEAR_LINE + bar.slice(0, (output.columns || 80) - 1));
    else say(describe(estimate));
  }

  function progress(event: ProgressEvent): void {
    if (event.type === "planned") {
      [tracker, began, filled] = [createTracker(), performance.now(), 0];
      timer = setInterval(tick, drawsBar ? TICK.bar : TICK.log).unref();
    }
    tracker.record(event);
    if (event.type === "started") startedAt.set(event.study, performance.now());
    if (event.type === "finished" && !event.cached && !drawsBar) {
      const { finished, studies } = tracker.estimate(since(began));
      say(`[${finished}/${studies}] ${event.study} (${formatSeconds(since(startedAt.get(event.study) ?? began))})`);
    }
    if (event.type === "ended") {
      clearInterval(timer);
      const { studies, finished, cached } = tracker.estimate(since(began));
      const counts = `${finished - cached} computed, ${cached} from the cache`;
      if (finished === studies)
        say(`${count(studies, "study", "studies")} in ${formatSeconds(since(began))}: ${counts}`);
      else if (drawsBar) output.write(CLEAR_LINE);
    }
  }

  return { note: (text) => say(`note: ${text}`), progress };
}
