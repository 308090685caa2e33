import type { ProgressEvent } from "./types.ts";

/** A study's work apart from its replicates, counted as this many of them. */
const BODY_ITEMS = 100;
const FEW_STUDIES = 2;

interface Work {
  replicates: number;
  queued: number;
  done: number;
  /** Spent on the items that are done, over all threads. */
  seconds: number;
  state: "waiting" | "running" | "computed" | "cached";
}

export interface Estimate {
  studies: number;
  finished: number;
  cached: number;
  running: string[];
  /** From 0 to 1, by time. */
  share: number;
  /** Absent until there is something to judge by. */
  secondsLeft?: number;
}

export interface Tracker {
  record(event: ProgressEvent): void;
  estimate(secondsPassed: number): Estimate;
}

/** Judges the time left: a running study by the pace of its own items, and the rest by the pace of the run so far. */
export function createTracker(): Tracker {
  const work = new Map<string, Work>();
  let threads = 1;
  return {
    record(event) {
      if (event.type === "planned") {
        threads = event.threads;
        for (const { id, replicates } of event.studies) {
          work.set(id, { replicates, queued: 0, done: 0, seconds: 0, state: "waiting" });
        }
      }
      const study = "study" in event ? work.get(event.study) : undefined;
      if (!study) return;
      if (event.type === "started") study.state = "running";
      if (event.type === "finished") study.state = event.cached ? "cached" : "computed";
      if (event.type === "queued") study.queued += event.items;
      if (event.type === "worked") {
        study.done += event.items;
        study.seconds += event.seconds;
      }
    },
    estimate(secondsPassed) {
      const inState = (...states: Work["state"][]): Work[] =>
        [...work.values()].filter(({ state }) => states.includes(state));
      const sum = (studies: Work[], of: (study: Work) => number): number =>
        studies.reduce((total, study) => total + of(study), 0);
      const itemsDone = sum([...work.values()], ({ done }) => done) + BODY_ITEMS * inState("computed").length;
      const pace = (secondsPassed * threads) / itemsDone;
      const cost = ({ replicates, queued, done, seconds }: Work): number =>
        (Math.max(replicates, queued) - done) * (done > 0 ? seconds / done : pace) + BODY_ITEMS * pace;
      // The first items alone say little of other studies, whose items may be a hundred times cheaper.
      const canJudge = itemsDone > 0 && (inState("waiting").length === 0 || inState("computed").length >= FEW_STUDIES);
      const secondsLeft = canJudge ? sum(inState("waiting", "running"), cost) / threads : undefined;
      return {
        studies: work.size,
        finished: inState("computed", "cached").length,
        cached: inState("cached").length,
        running: [...work].filter(([, { state }]) => state === "running").map(([id]) => id),
        share: secondsLeft === undefined ? 0 : secondsPassed / (secondsPassed + secondsLeft || 1),
        secondsLeft,
      };
    },
  };
}
