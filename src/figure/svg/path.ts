export type Point = [x: number, y: number];

/** One command of a path, with its points in the drawing's own coordinates. */
export interface Segment {
  command: "m" | "l" | "c" | "a" | "z";
  /** An arc's radii, rotation and flags. */
  shape: number[];
  points: Point[];
}

/** How many numbers each of the commands that Vega writes takes. */
const ARITY: Record<string, number> = { m: 2, l: 2, h: 1, v: 1, c: 6, a: 7, z: 0 };

/** Reads a path that starts at `origin`. Gives nothing for one with a command that Vega's own shapes do not use. */
export function readPath(d: string, origin: Point): Segment[] | undefined {
  const segments: Segment[] = [];
  let [pen, start] = [origin, origin];
  for (const [, letter, text] of d.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const name = letter.toLowerCase();
    const numbers = (text.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);
    if (numbers.length !== ARITY[name]) return undefined;
    const [left, top] = name === letter ? pen : origin;
    const shape = name === "a" ? numbers.splice(0, 5) : [];
    let points = numbers.flatMap((x, i): Point[] => (i % 2 ? [] : [[left + x, top + numbers[i + 1]]]));
    if (name === "h") points = [[left + numbers[0], pen[1]]];
    if (name === "v") points = [[pen[0], top + numbers[0]]];
    pen = points.at(-1) ?? start;
    if (name === "m") start = pen;
    segments.push({ command: name.replace(/[hv]/, "l") as Segment["command"], shape, points });
  }
  return segments;
}

/** To a tenth of a pixel, without a leading zero. */
export function short(number: number): string {
  return String(Math.round(number * 10) / 10).replace(/^(-?)0\./, "$1.");
}

/** How far a line may move when a point on it is left out, in pixels. */
const STRAY = 0.2;

function liesBetween([x, y]: Point, [x1, y1]: Point, [x2, y2]: Point): boolean {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy);
  return along >= 0 && along <= 1 && Math.hypot(x1 + along * dx - x, y1 + along * dy - y) <= STRAY;
}

/** Leaves out the corners of a line that no eye could see. */
function straighten(segments: Segment[]): Segment[] {
  const kept: Segment[] = [];
  let skipped: Point[] = [];
  for (const [i, segment] of segments.entries()) {
    const [from, next] = [kept.at(-1)?.points.at(-1), segments[i + 1]];
    skipped.push(...segment.points);
    const isInner = from && segment.command === "l" && next?.command === "l";
    if (isInner && skipped.every((point) => liesBetween(point, from, next.points[0]))) continue;
    kept.push(segment);
    skipped = [];
  }
  return kept;
}

/** Each point is rounded before the step to it is taken, so that a long line does not wander. */
export function writePath(segments: Segment[]): string {
  let pen: Point = [0, 0];
  let [start, d, last] = [pen, "", ""];
  for (const { command, shape, points } of straighten(segments)) {
    const rounded = points.map((point) => point.map((number) => Math.round(number * 10) / 10) as Point);
    let [letter, steps]: [string, string[]] = [
      command,
      rounded.flatMap(([x, y]) => [x - pen[0], y - pen[1]]).map(short),
    ];
    if (command === "l" && steps[1] === "0") [letter, steps] = ["h", [steps[0]]];
    else if (command === "l" && steps[0] === "0") [letter, steps] = ["v", [steps[1]]];
    const numbers = [...shape.map(short), ...steps].join(" ");
    d += letter === "l" && last === "l" ? ` ${numbers}` : letter + numbers;
    pen = rounded.at(-1) ?? start;
    if (command === "m") start = pen;
    last = letter;
  }
  return d.replaceAll(" -", "-");
}
