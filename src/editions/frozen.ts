import type { Files } from "../../analysis/artifacts/write.ts";
import type { SiteContent } from "../site/site.ts";
import { frozenBase } from "./addresses.ts";
import type { Imprint } from "./types.ts";
import { withoutCells } from "./withhold.ts";

/**
 * What an edition's pages are rendered from, when it is frozen and when it is verified. Where it may not carry single
 * scores they are not among the content at all, so no page, figure or search index can let one through.
 */
export function frozenContent(
  content: SiteContent,
  frozen: Imprint,
  { artifacts, address }: { artifacts: Files; address?: string },
): { content: SiteContent; base: string } {
  const results = frozen.cells ? content.results : withoutCells(content.results);
  const editions = { published: [], changes: null, frozen };
  return {
    content: { ...content, results, editions, carried: artifacts, siteUrl: address },
    base: frozenBase(frozen.name),
  };
}
