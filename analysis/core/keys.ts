/** Dotted parts of letters, digits, hyphens and underscores. A table's name is also a file's, so no more is allowed. */
export const KEY_PATTERN = /^[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)*$/u;

export function isUnder(key: string, prefix: string): boolean {
  return key === prefix || key.startsWith(`${prefix}.`);
}

/** The study with the longest prefix that covers a key. */
export function findOwner<Owner extends { prefixes: string[] }>(key: string, studies: Owner[]): Owner | undefined {
  let owner: Owner | undefined;
  let longest = 0;
  for (const study of studies) {
    for (const prefix of study.prefixes) {
      if (prefix.length > longest && isUnder(key, prefix)) [owner, longest] = [study, prefix.length];
    }
  }
  return owner;
}
