import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font } from "fontkit";
import * as vega from "vega";
import { FONT_SIZE } from "./theme.ts";

const require = createRequire(import.meta.url);

/** Inter as TrueType, regular then bold. The PNG renderer drops text that is set in a WOFF font. */
export const FONT_FILES = ["400Regular/Inter_400Regular", "600SemiBold/Inter_600SemiBold"].map((name) =>
  require.resolve(`@expo-google-fonts/inter/${name}.ttf`),
);

const fonts: Font[] = [];
const widths = [new Map<string, number>(), new Map<string, number>()];

/** A browser takes a character that Inter lacks from another font, where an ideograph is 1 em and an emoji more. */
const FOREIGN_EMS = 1.25;

/** Word by word, since laying text out is slow and labels share most of their words. */
export function measureText(text: string, bold = false, size = FONT_SIZE): number {
  return size * text.split(/( )/).reduce((sum, word) => sum + emsOf(word, Number(bold)), 0);
}

function emsOf(text: string, weight: number): number {
  let ems = widths[weight].get(text);
  if (ems === undefined) {
    fonts[weight] ??= create(readFileSync(FONT_FILES[weight])) as Font;
    const { glyphs, positions } = fonts[weight].layout(text);
    const { unitsPerEm } = fonts[weight];
    ems = glyphs.reduce((sum, glyph, i) => sum + (glyph.id ? positions[i].xAdvance / unitsPerEm : FOREIGN_EMS), 0);
    widths[weight].set(text, ems);
  }
  return ems;
}

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
  limit?: number;
}

/** Without a canvas Vega guesses the width of text, and can be out by more than half. */
export function measureVegaText(): void {
  const { textMetrics } = vega as unknown as { textMetrics: { width(item: TextItem, text: unknown): number } };
  textMetrics.width = ({ fontSize, fontWeight, limit = 0 }, text) => {
    const width = measureText(String(text ?? "").trim(), fontWeight === "bold" || Number(fontWeight) > 500, fontSize);
    // Vega asks for the whole label's width even where it will cut the label to its limit.
    return limit > 0 ? Math.min(width, limit) : width;
  };
}
