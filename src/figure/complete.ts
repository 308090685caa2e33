import type { TopLevelSpec } from "vega-lite";
import type { Row } from "../../analysis/artifacts/types.ts";
import type { Chart } from "./define.ts";
import { BOLD, FONT, FONT_SIZE, LINE_HEIGHT, PADDING, theme } from "./theme.ts";

const text = { fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT };
const guide = {
  labelColor: theme.muted,
  labelFontSize: FONT_SIZE,
  titleColor: theme.muted,
  titleFontSize: FONT_SIZE,
  titleFontWeight: 400,
  titleLineHeight: LINE_HEIGHT,
  labelLimit: 150,
};
const config = {
  font: FONT,
  // The figure has one text alternative; a label on each of thousands of marks would only bury it.
  aria: false,
  view: { stroke: null },
  mark: { color: theme.series[0] },
  text: { ...text, color: theme.ink },
  rule: { color: theme.muted },
  title: { ...text, color: theme.ink, fontWeight: BOLD, offset: 6 },
  axis: {
    ...guide,
    gridColor: theme.grid,
    domainColor: theme.faint,
    tickColor: theme.faint,
    tickSize: 4,
    labelPadding: 4,
    labelSeparation: 6,
    titlePadding: 8,
    maxExtent: 400,
  },
  legend: { ...guide, orient: "top" },
  header: { ...guide, labelColor: theme.ink, labelFontWeight: BOLD },
  range: { category: [...theme.series, theme.other], ordinal: theme.ramp, ramp: theme.ramp },
};

/** Makes a chart a whole specification, with its data and theme inside. */
export function completeSpec(chart: Chart, rows: Row[], width: number): TopLevelSpec {
  const fitted = ("mark" in chart || "layer" in chart) && !("width" in chart);
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    padding: PADDING,
    ...(fitted && { width, autosize: { type: "fit-x", contains: "content" } }),
    ...chart,
    config: { ...config, ...chart.config },
    data: { values: rows },
  } as TopLevelSpec;
}
