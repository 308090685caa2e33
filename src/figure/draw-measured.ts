import * as vega from "vega";
import { measureText } from "./fonts.ts";

export { drawSpec } from "./draw.ts";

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
