import { measureText } from "../fonts.ts";
import { FONT_SIZE } from "../theme.ts";
import { short } from "./path.ts";
import { type Attributes, readSvg, type SvgElement, unescapeXml, writeSvg } from "./tree.ts";

/** Narrower than Inter, so that text also fits in a program that ignores its given length. */
const FONTS = "Inter, Arial, Helvetica, 'Liberation Sans', sans-serif";

/** Browsers differ on the length of a `<tspan>`, so each line becomes a text of its own. */
function linesOf(text: SvgElement): SvgElement[] {
  let y = Number(text.attributes.y ?? 0);
  return text.children.map((line) => {
    if (typeof line === "string") return text;
    y += Number(line.attributes.dy ?? 0);
    return { ...text, attributes: { ...text.attributes, y: short(y) }, children: line.children };
  });
}

function pin(element: SvgElement, inherited: Attributes): SvgElement[] {
  const style = { ...inherited, ...element.attributes };
  if (element.name !== "text") {
    const children = element.children.flatMap<SvgElement | string>((child) =>
      typeof child === "string" ? child : pin(child, style),
    );
    const font = element.attributes["font-family"]?.startsWith("Inter") && { "font-family": FONTS };
    return [{ ...element, attributes: { ...element.attributes, ...font }, children }];
  }
  const bold = style["font-weight"] === "bold" || Number(style["font-weight"]) > 500;
  return linesOf(element).map((line) => {
    const width = measureText(unescapeXml(line.children.join("")), bold, Number.parseFloat(style["font-size"]));
    return { ...line, attributes: { ...line.attributes, textLength: short(width), lengthAdjust: "spacingAndGlyphs" } };
  });
}

/** Gives each line of text the length that it has in Inter, so that in another font it is neither cut nor overprinted. */
export function pinText(svg: string): string {
  return writeSvg(pin(readSvg(svg), { "font-size": String(FONT_SIZE) })[0]);
}
