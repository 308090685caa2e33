import katex from "katex";
import { parse } from "node-html-parser";
import { ReportError } from "../../analysis/core/errors.ts";
import { katexOptions } from "./katex.ts";
import type { Printed } from "./nodes.ts";

/** `\val[format]{key}` */
export const VALUE_COMMAND = /\\val\s*(?:\[([^\]]*)\])?\s*\{([^{}]*)\}/g;
export const LABEL_COMMAND = /\\label\s*\{([^{}]*)\}/g;
export const NOTAG_COMMAND = /\\(?:notag|nonumber)\b/g;

const texts = new Map<string, string>();

/** A formula as plain text. Throws where KaTeX cannot set it. */
export function texToText(tex: string, displayMode = false): string {
  const key = `${displayMode} ${tex}`;
  const text = texts.get(key) ?? convert(tex, displayMode);
  texts.set(key, text);
  return text;
}

function convert(tex: string, displayMode: boolean): string {
  try {
    const mathml = katex.renderToString(tex, { ...katexOptions(), displayMode, output: "mathml", throwOnError: true });
    const spaced = mathml.replace(/<annotation[\s\S]*<\/annotation>/, "").replace(/>(=|≈|±|≤|≥|&lt;|&gt;)</g, "> $1 <");
    return parse(spaced).textContent.replaceAll("\u2061", " ");
  } catch (error) {
    if (!(error instanceof katex.ParseError)) throw error;
    throw new ReportError(`Cannot set the formula: ${error.rawMessage}.`);
  }
}

const SYMBOLS: Record<string, string> = {
  ",": "{,}",
  "%": "\\%",
  "−": "{-}",
  "+": "{+}",
  "±": "\\pm ",
  "∞": "\\infty ",
};

/** A printed value inside a formula, marked with its key. Nothing in it is read as TeX. */
export function printedToTex({ value, source, opens }: Printed): string {
  const number = (): string => value.replace(/ ?[a-z]+ ?|[,%−+±∞]/gi, (part) => SYMBOLS[part] ?? textToTex(part));
  return `\\htmlData{key=${source.key},format=${source.format}}{${opens ? number() : textToTex(value)}}`;
}

export function textToTex(value: string): string {
  const escaped = value.replace(/[\\{}$%#&_^~`'-]/g, (symbol) => `\\char${symbol.charCodeAt(0)}{}`);
  return `\\text{${escaped}}`;
}
