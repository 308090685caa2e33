interface Signature {
  required?: string[];
  optional?: string[];
  /** It cannot be part of a sentence. */
  block?: boolean;
  /** It has a meaning only directly inside one of these. */
  inside?: string[];
  /** It takes no content. */
  empty?: boolean;
}

/** The HTML that a post may hold, for what Markdown cannot say. */
export const HTML_ELEMENTS = ["br", "sub", "sup", "small", "kbd"];

export const ELEMENTS: Record<string, Signature | undefined> = {
  V: { required: ["k"], optional: ["f", "unit", "noun"], empty: true },
  Focus: { empty: true },
  Unit: { empty: true },
  Const: {},
  Name: {},
  Claim: { optional: ["id", "test", "short", "of"] },
  Verdict: { required: ["id"], optional: ["test", "short"], block: true },
  When: { required: ["test"], optional: ["short"], inside: ["Claim", "Verdict"] },
  Otherwise: { optional: ["short"], inside: ["Claim", "Verdict"] },
  Verdicts: { required: ["id"], optional: ["only", "heading"], block: true },
  Needs: { required: ["prefix"], optional: ["quiet"] },
  If: { required: ["test"] },
  Else: { inside: ["If"] },
  Include: { required: ["file"], block: true, empty: true },
  Title: { block: true },
  Lede: { block: true },
  Credit: { block: true },
  Figure: { required: ["id"], optional: ["from", "of"], block: true },
  Table: {
    required: ["id"],
    optional: ["from", "where", "highlight", "sort", "limit", "note", "group", "fold"],
    block: true,
  },
  Column: { required: ["field"], optional: ["f", "unit", "se", "mcse"], block: true },
  Ref: { required: ["to"], optional: ["bare"] },
  Cite: { required: ["id"], optional: ["narrative", "bare"], empty: true },
  Note: {},
  ...Object.fromEntries(HTML_ELEMENTS.map((name) => [name, {}])),
};
