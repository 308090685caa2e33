import type { Row } from "eci-report/figure";

/** Beyond this multiple of the smallest standard error, a lab's interval would flatten all the others. */
const WIDEST = 5;

/** The focus lab and the labs whose steps are measured about as well as the best, largest step first. */
export function wellMeasured(rows: Row[], focus: string): Row[] {
  const smallest = Math.min(...rows.map(({ se }) => Number(se)));
  return rows
    .filter(({ lab, se }) => lab === focus || Number(se) < WIDEST * smallest)
    .sort((a, b) => Number(b.step) - Number(a.step));
}
