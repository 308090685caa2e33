import { readFileSync } from "node:fs";
import { join } from "node:path";
import { renderAsync } from "@resvg/resvg-js";
import type { Font } from "fontkit";
import { globSync } from "tinyglobby";
import { ReportError } from "../../analysis/core/errors.ts";
import { sha256 } from "../../analysis/core/hash.ts";
import { FONT_FILES, interFont, openFont } from "./fonts.ts";
import { type Memo, noMemo } from "./memo.ts";

export const FONT_FOLDER = "content/fonts";

/** Makes PNGs with Inter and a project's own fonts. Those of the machine are never used, so the bytes are the same on each. */
export interface Rasteriser {
  /** The characters of a text that no font has, and that would come out as boxes. */
  lacking(text: string): string[];
  /** `inputs` are all that `makeSvg` reads. It is not called if their image is in the cache. */
  render(inputs: unknown[], makeSvg: () => string): Promise<Buffer>;
}

/** Images have twice the drawing's size, for sharp screens. */
const ZOOM = 2;

/** Any character that is drawn, but for those that Inter is known to have. */
const UNUSUAL = /[^\s -ÿ–—‘’“”…←↑→−\p{C}\p{VS}]/gu;

function readFont(root: string, file: string): { path: string; hash: string; faces: Font[] } {
  const path = join(root, file);
  const bytes = readFileSync(path);
  try {
    const font = openFont(bytes);
    return { path, hash: sha256(bytes), faces: "fonts" in font ? font.fonts : [font] };
  } catch {
    throw new ReportError({ file, message: "It is not a TrueType or OpenType font.", hint: "Replace or remove it." });
  }
}

export function createRasteriser(root?: string, memo: Memo = noMemo): Rasteriser {
  const files = root ? globSync(`${FONT_FOLDER}/*.{ttf,otf,ttc}`, { cwd: root, caseSensitiveMatch: false }) : [];
  const own = files.sort().map((file) => readFont(root as string, file));
  const fontFiles = [...FONT_FILES, ...own.map(({ path }) => path)];
  const has = (character: string): boolean =>
    [interFont(false), ...own.flatMap(({ faces }) => faces)].some((font) =>
      font.hasGlyphForCodePoint(character.codePointAt(0) as number),
    );
  const draw = async (svg: string): Promise<string> => {
    const font = { fontFiles, loadSystemFonts: false, defaultFontFamily: "Inter" };
    return (await renderAsync(svg, { font, fitTo: { mode: "zoom", value: ZOOM } })).asPng().toString("base64");
  };
  return {
    lacking: (text) => [...new Set(text.match(UNUSUAL))].filter((character) => !has(character)),
    async render(inputs, makeSvg) {
      const image = await memo(["png", own.map(({ hash }) => hash), ...inputs], () => draw(makeSvg()));
      return Buffer.from(image, "base64");
    },
  };
}
