name: Set up the report
description: Installs the dependencies, and restores the data and the cache of finished studies.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        cache: npm
    - run: npm ci
      shell: bash
    - run: npx eci-report fetch
      shell: bash
    # Entries are named by their content, so any earlier cache is safe to start from. GitHub keeps what a pull request
    # saves apart from what the default branch reads.
    - uses: actions/cache@v4
      with:
        path: .eci-report/cache
        key: studies-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: studies-
