import { format as numberFormat } from "d3-format";
import type { Canvas } from "../define.ts";
import { extentOf, field, type Spec, toNumber } from "./spec.ts";

export interface Axis {
  column?: string;
  /** By default the column's heading. */
  title?: string;
  /** Numbers or dates. Marks outside it are cut off. */
  domain?: [number | string, number | string];
  /** A d3 number or time format. */
  format?: string;
  ticks?: (number | string)[];
  /** Whether the range must hold zero. */
  zero?: boolean;
  log?: boolean;
}

/** A range fixed before Vega sees it, so that panels can share it and labels can be placed in pixels. */
export interface Scale {
  domain: [number, number];
  temporal: boolean;
  axis: Axis;
  /** How far along the range a value lies, from 0 to 1. */
  fraction(value: number): number;
}

const MARGIN = 0.04;
const MONTH = 30 * 86_400_000;

export function makeScale(axis: Axis, values: number[], temporal = false, fromZero = false): Scale {
  const [forward, back] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const usable = axis.log ? values.filter((value) => value > 0) : axis.zero || fromZero ? [...values, 0] : values;
  const [min, max] = usable.length > 0 ? extentOf(usable).map(forward) : [0, 1];
  const margin = (max - min) * MARGIN || (temporal ? MONTH : Math.abs(min) / 10 || 1);
  const padded = [(fromZero || axis.zero) && min === 0 ? 0 : min - margin, max + margin].map(back);
  const [from, to] = axis.domain?.map(toNumber) ?? padded.map((end) => Number(end.toPrecision(temporal ? 13 : 8)));
  return {
    domain: [from, to],
    temporal,
    axis,
    fraction: (value) => (forward(value) - forward(from)) / (forward(to) - forward(from)),
  };
}

function isYears({ domain, temporal }: Scale): boolean {
  return !temporal && domain[0] > 1900 && domain[1] < 2200;
}

/** Room for the tick labels beside a vertical axis. */
export function tickLabelWidth(c: Canvas, scale: Scale): number {
  if (scale.temporal) {
    const inYears = (scale.axis.format ?? (scale.domain[1] - scale.domain[0] > 36 * MONTH && "%Y")) === "%Y";
    return Math.ceil(c.measure(inYears ? "2000" : "00 Mar 2000")) + 6;
  }
  const decimals = Math.max(0, Math.ceil(-Math.log10(Math.abs(scale.domain[1] - scale.domain[0]) / 8)));
  const print = numberFormat(scale.axis.format ?? (scale.axis.log ? ",.1~r" : `,.${Math.min(decimals, 12)}f`));
  const shown = scale.axis.ticks?.map(toNumber) ?? scale.domain;
  return Math.ceil(Math.max(...shown.map((value) => c.measure(print(value).replace(/\d/g, "0"))))) + 6;
}

function tickOptions(scale: Scale, count: number): Spec {
  const { axis, domain, temporal } = scale;
  const options: Spec = { tickCount: count };
  if (isYears(scale)) Object.assign(options, { format: "d", tickMinStep: 1 });
  if (axis.log) options.format = ",~r";
  if (temporal) {
    const months = (domain[1] - domain[0]) / MONTH;
    options.format = months > 12 * Math.min(count, 3) ? "%Y" : months > 1.5 * count ? "%b %Y" : "%-d %b %Y";
    if (options.format === "%Y") options.tickCount = { interval: "year", step: Math.ceil(months / 18 / count) };
    else options.labelFlush = 24;
  }
  if (axis.format) options.format = axis.format;
  if (axis.ticks) options.values = axis.ticks.map(toNumber);
  return options;
}

/** Makes the encoding of a column on a scale. Every layer of a plot gets the same one, so Vega-Lite merges them. */
export function encoder(scale: Scale, tickCount: number, axis: Spec): (column: string) => Spec {
  const type = scale.temporal ? "utc" : scale.axis.log ? "log" : "linear";
  return (column) => ({
    field: field(column),
    type: scale.temporal ? "temporal" : "quantitative",
    scale: { type, domain: scale.domain, nice: false, ...(type === "linear" && { zero: false }) },
    axis: { ...tickOptions(scale, Math.max(2, Math.round(tickCount))), ...axis },
  });
}
