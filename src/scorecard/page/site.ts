import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { RootContent } from "mdast";
import type { Results } from "../../../analysis/artifacts/types.ts";
import { PACKAGE_ROOT } from "../../../analysis/core/package.ts";
import { throwProblems } from "../../../analysis/data/table/problems.ts";
import { Faults } from "../../prose/faults.ts";
import { parseText } from "../../prose/load.ts";
import type { PageSource } from "../../prose/nodes.ts";
import { normalize } from "../../prose/normalize.ts";
import { isElement, replaceChildren, text } from "../../prose/tree.ts";
import type { SiteContent } from "../../site/site.ts";
import { exampleBanner } from "./example.ts";
import { FIGURES } from "./figures.ts";
import { type Findings, parseFindings } from "./findings.ts";

const PAGE = "src/scorecard/page/page.mdx";
const GRADES = join(PACKAGE_ROOT, "src/scorecard/page/Grades.astro");
const ROUTE = "/";

/** The package's page, with the author's findings and the grades in their places. */
function composePage({ front: { title, authors, date }, section }: Findings, faults: Faults): PageSource {
  const file = join(PACKAGE_ROOT, PAGE);
  const source = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const fill = (node: RootContent): RootContent[] => {
    if (node.type === "heading" && node.depth === 1 && title) {
      return [
        {
          ...node,
          children: [{ type: "element", name: "Const", attributes: {}, block: false, children: [text(title)] }],
        },
      ];
    }
    if (isElement(node, "Findings") as boolean) return section;
    if (isElement(node, "Grades")) return [{ type: "placed", component: GRADES, props: {}, children: [] }];
    return [node];
  };
  const tree = replaceChildren(normalize(parseText(source, PAGE, faults), { file: PAGE, route: ROUTE }), fill);
  return { file, route: ROUTE, kind: "post", content: { tree, frontMatter: { authors, date } } };
}

export type ScorecardSite = Required<Pick<SiteContent, "sources" | "figures" | "profile" | "title">> & {
  siteUrl: string | undefined;
};

/** What sets a scorecard's site apart from any other. `markdown` is the author's findings. */
export function scorecardSite(results: Results, markdown: string): ScorecardSite {
  const faults = new Faults();
  const findings = parseFindings(markdown, ROUTE, faults);
  const page = composePage(findings, faults);
  throwProblems(faults.list());
  const banner = exampleBanner(results, markdown);
  return {
    title: "Agent scorecard",
    siteUrl: findings.front.url,
    sources: [page],
    figures: FIGURES,
    profile: {
      banners: banner ? [banner] : [],
      source: banner ? "Grade sheets with fictional grades" : "Grade sheets supplied by the author",
    },
  };
}
