import type { Root, RootContent, Text } from "mdast";
import type { Code, Construct, State } from "micromark-util-types";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { linesAbove } from "./faults.ts";
import { mend, unmend } from "./mend.ts";
import { replaceChildren } from "./tree.ts";

const [DOLLAR, BACKSLASH, LESS_THAN, SLASH, BRACE] = [..."$\\</{"].map((character) => character.charCodeAt(0));

/** The tokenizer gives tabs and line ends negative codes. */
function isSpace(code: Code): boolean {
  return code === null || code <= 32;
}

/** Pandoc's rule for a formula: no space inside either dollar sign, and no digit after the second. */
const formula: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    let previous: Code = null;
    const take = (code: Code, next: State): State => {
      effects.consume(code);
      previous = code;
      return next;
    };
    const closed: State = (code) => {
      effects.exit("data");
      return code !== null && /\d/.test(String.fromCharCode(code)) ? nok(code) : ok(code);
    };
    const inside: State = (code) => {
      if (code === null || (code === SLASH && previous === LESS_THAN)) return nok(code);
      if (code !== DOLLAR) return take(code, inside);
      return isSpace(previous) || previous === BACKSLASH ? nok(code) : take(code, closed);
    };
    const opened: State = (code) => (code === DOLLAR ? closed(code) : isSpace(code) ? nok(code) : inside(code));
    return (code) => {
      effects.enter("data");
      return take(code, opened);
    };
  },
};

/** Claims every other dollar sign as text before remark-math sees it. */
const price: Construct = {
  tokenize(effects, ok, nok) {
    return effects.check(formula, nok, (code) => {
      effects.enter("data");
      effects.consume(code);
      effects.exit("data");
      return ok;
    });
  },
};

const commentStart: Construct = {
  partial: true,
  tokenize(effects, ok, nok) {
    const end: State = (code) => {
      effects.exit("data");
      return ok(code);
    };
    const expect =
      ([first, ...rest]: string[]): State =>
      (code) => {
        if (code !== first.charCodeAt(0)) return nok(code);
        effects.consume(code);
        return rest.length > 0 ? expect(rest) : end;
      };
    effects.enter("data");
    return expect([..."{/*"]);
  },
};

/** MDX's own rule for an expression, where that is a comment. */
function onlyComments(expression: Construct): Construct {
  return {
    ...expression,
    tokenize(effects, ok, nok) {
      return effects.check(commentStart, expression.tokenize.call(this, effects, ok, nok), nok);
    },
  };
}

const processor = unified()
  .use(remarkParse)
  .use(remarkFrontmatter)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkMath)
  .use(remarkMdx)
  .use(function withoutCode() {
    const extensions = this.data().micromarkExtensions ?? [];
    // The rules for `import` and `export` have no name to be disabled by.
    for (const { flow } of extensions) for (const letter of "ie") delete flow?.[letter.charCodeAt(0)];
    for (const rules of extensions.flatMap(({ flow, text }) => [flow, text])) {
      if (rules?.[BRACE]) rules[BRACE] = [rules[BRACE]].flat().map(onlyComments);
    }
    extensions.push({ text: { [DOLLAR]: price } });
  });

const SHORT_FORM = /(?<!\\val(?:\[[^\]]*\])?)(\{[\p{L}_][\p{L}\p{M}\p{N}_.[\]-]*(?:\s+[^\s{}]+)*\})/u;

function splitAtBraces({ value, position }: Text): RootContent[] {
  const lineAt = (offset: number): number => (position?.start.line ?? 1) + linesAbove(value, offset);
  let end = 0;
  return value.split(SHORT_FORM).flatMap((part, index) => {
    const start = end === 0 && position ? position.start : { line: lineAt(end), column: 2 };
    end += part.length;
    const place = { start, end: end === value.length && position ? position.end : { line: lineAt(end), column: 2 } };
    return part ? [{ type: index % 2 ? "shortForm" : "text", value: unmend(part), position: place }] : [];
  });
}

function clean(node: RootContent): RootContent[] {
  if (node.type === "mdxFlowExpression" || node.type === "mdxTextExpression") return [];
  if (node.type === "text") return splitAtBraces(node);
  return ["value" in node ? { ...node, value: unmend(node.value) } : replaceChildren(node, clean)];
}

/** MDX without JavaScript: prices are text, and comments are left out. */
export function parseMdx(source: string): Root {
  return replaceChildren(processor.parse(mend(source)), clean);
}
