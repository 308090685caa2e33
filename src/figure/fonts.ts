import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Font, FontCollection } from "fontkit";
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

/** The library is slow to load, and a build that finds its figures in the cache reads no font. */
export function openFont(bytes: Buffer): Font | FontCollection {
  return (require("fontkit") as typeof import("fontkit")).create(bytes);
}

export function interFont(bold: boolean): Font {
  fonts[Number(bold)] ??= openFont(readFileSync(FONT_FILES[Number(bold)])) as Font;
  return fonts[Number(bold)];
}

/** Word by word, since laying text out is slow and labels share most of their words. */
export function measureText(text: string, bold = false, size = FONT_SIZE): number {
  return size * text.split(/( )/).reduce((sum, word) => sum + emsOf(word, Number(bold)), 0);
}

function emsOf(text: string, weight: number): number {
  let ems = widths[weight].get(text);
  if (ems === undefined) {
    const font = interFont(weight === 1);
    const [{ glyphs, positions }, { unitsPerEm }] = [font.layout(text), font];
    ems = glyphs.reduce((sum, glyph, i) => sum + (glyph.id ? positions[i].xAdvance / unitsPerEm : FOREIGN_EMS), 0);
    widths[weight].set(text, ems);
  }
  return ems;
}
