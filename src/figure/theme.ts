/**
 * Every colour of a chart, as [light, dark]. The hues follow Okabe and Ito's set for colour-blind readers, darkened
 * or lightened until a label in that colour can be read. Orange belongs to the focus lab and to nothing else.
 */
const palette = {
  paper: ["#ffffff", "#14171c"],
  ink: ["#1f2328", "#e6e8eb"],
  muted: ["#59616b", "#a9b0ba"],
  other: ["#6e7783", "#8f98a5"],
  faint: ["#c3c9d1", "#4c545f"],
  grid: ["#e7eaee", "#2b3038"],
  focus: ["#c44e00", "#ff9d57"],
  blue: ["#0068a8", "#62b4ee"],
  green: ["#007f5f", "#3ecfa4"],
  purple: ["#a4478a", "#e59bcd"],
  indigo: ["#3b2a8c", "#b3a6ff"],
  olive: ["#7a7000", "#ddd25c"],
  // In either scheme the last class, which holds the newest dates, stands out most from the paper.
  ramp1: ["#9bb31e", "#a85fc9"],
  ramp2: ["#3fa864", "#7f80e6"],
  ramp3: ["#14898c", "#45a0d6"],
  ramp4: ["#2c6299", "#3fbfa5"],
  ramp5: ["#453a8f", "#8ed66a"],
  ramp6: ["#3d0a52", "#e8e25a"],
} as const;

export interface Theme {
  /** The page behind the chart. */
  paper: string;
  ink: string;
  muted: string;
  /** Marks of labs other than the focus lab. */
  other: string;
  /** Marks that are only background, such as simulated draws. */
  faint: string;
  grid: string;
  focus: string;
  /** For unordered categories. */
  series: string[];
  /** For ordered ones, first to last. */
  ramp: string[];
}

function light(name: keyof typeof palette): string {
  return palette[name][0];
}

/** The light colours. In a page each is swapped for a variable that follows the reader's colour scheme. */
export const theme: Theme = {
  paper: light("paper"),
  ink: light("ink"),
  muted: light("muted"),
  other: light("other"),
  faint: light("faint"),
  grid: light("grid"),
  focus: light("focus"),
  series: (["blue", "green", "purple", "indigo", "olive"] as const).map(light),
  ramp: (["ramp1", "ramp2", "ramp3", "ramp4", "ramp5", "ramp6"] as const).map(light),
};

export const FONT = "Inter, system-ui, sans-serif";
export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;
export const BOLD = 600;
/** The margin around a chart, which also takes the last fraction of a pixel by which a browser's text differs. */
export const PADDING = 4;

/** On the smallest phones the narrow chart has 288 pixels, where its labels must still have ten. */
export const WIDTHS = { wide: 680, narrow: 340 } as const;
export type Size = keyof typeof WIDTHS;

/** Declares the variables that `useThemeVariables` refers to. They follow the page's `color-scheme`. */
export const themeStyle = Object.entries(palette)
  .map(([name, [day, night]]) => `--chart-${name}:light-dark(${day},${night})`)
  .join(";");

/** All that a page without the site's styles needs to show a chart inside an element of the class `chart`. */
export const themeCss = `.chart{${themeStyle}}.chart text{text-rendering:geometricPrecision}`;

const names = new Map<string, string>(Object.entries(palette).map(([name, [day]]) => [day, name]));

export function useThemeVariables(svg: string): string {
  return svg.replace(/<[^>]+>/g, (tag) =>
    tag.replace(/ (fill|stroke|stop-color)="(#[0-9a-f]{6})"/g, (whole, property: string, color: string) =>
      names.has(color) ? ` ${property}="var(--chart-${names.get(color)})"` : whole,
    ),
  );
}
