export type { Row } from "../../analysis/artifacts/types.ts";
export type { Axis } from "./charts/axis.ts";
export { type ForestOptions, forest } from "./charts/forest.ts";
export { diagonal, logisticCurve, rule, span } from "./charts/guides.ts";
export { type HeatmapOptions, heatmap } from "./charts/heatmap.ts";
export { bars, labels, lines, points } from "./charts/marks.ts";
export { type PlotOptions, plot } from "./charts/plot.ts";
export { type Chart, type ChartContext, defineFigure, type Figure, type FigureData } from "./define.ts";
