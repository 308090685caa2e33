import { byFrequency, groupBy } from "../../../analysis/core/groups.ts";
import { didYouMean } from "../../../analysis/core/suggest.ts";
import { someOf } from "../../../analysis/core/words.ts";
import { quote } from "../../../analysis/data/table/text.ts";

/** Letter case and spacing do not tell two names apart. */
export function fold(name: string): string {
  return name.normalize("NFKC").toLowerCase().replaceAll(" ", "");
}

/** The names that one sheet brings in and the others refer to. Each has one spelling, its most frequent. */
export class Names {
  private readonly spellings: Map<string, string[]>;

  constructor(written: (string | null)[]) {
    const alike = groupBy(
      written.filter((name) => name !== null),
      fold,
    );
    this.spellings = new Map([...alike].map(([key, names]) => [key, byFrequency(names)]));
  }

  get all(): string[] {
    return [...this.spellings.values()].map(([usual]) => usual);
  }

  find(name: string | null): string | undefined {
    return name === null ? undefined : this.spellings.get(fold(name))?.[0];
  }

  /** What to tell somebody who wrote a name that is not among them. */
  hint(name: string): string | undefined {
    const { all } = this;
    return didYouMean(name, all) ?? (all.length > 0 ? `It has ${someOf(all.map(quote), 8)}.` : undefined);
  }

  /** A sentence for each name that was spelled in several ways. */
  notices(noun: string): string[] {
    return [...this.spellings.values()]
      .filter(({ length }) => length > 1)
      .map(([usual, ...others]) => `The ${noun} ${others.map(quote).join(" or ")} was read as ${quote(usual)}.`);
  }
}
