import { renderAsync } from "@resvg/resvg-js";
import { FONT_FILES } from "./fonts.ts";

/** Renders with our own fonts only, so that the bytes are the same on every machine. */
export async function renderPng(svg: string, zoom = 2): Promise<Buffer> {
  const image = await renderAsync(svg, {
    font: { fontFiles: FONT_FILES, loadSystemFonts: false, defaultFontFamily: "Inter" },
    fitTo: { mode: "zoom", value: zoom },
  });
  return image.asPng();
}
