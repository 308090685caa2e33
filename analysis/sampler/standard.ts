/** What Epoch asks of a run, beside having no divergence. */
export const STANDARD = { rhat: 1.01, effectiveSize: 400 };
