name: Set up the report
description: Installs the dependencies, and restores the data and the cache of finished studies.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        cache: npm
    - run: npm ci
      shell: bash
    # Zips are checked against snapshots.json wherever they come from: the repository, this cache or their addresses.
    - id: zips
      uses: actions/cache/restore@v6
      with:
        path: data/*.zip
        key: zips-${{ hashFiles('data/*.zip') }}
        restore-keys: zips-
    # The addresses are other people's. A build that lacks its own snapshot is on the sample, which --strict refuses.
    - run: npx eci-report fetch || echo "::warning::Some listed snapshots could not be downloaded, so this run does without them."
      shell: bash
    - if: hashFiles('data/*.zip') != '' && steps.zips.outputs.cache-matched-key != format('zips-{0}', hashFiles('data/*.zip'))
      uses: actions/cache/save@v6
      with:
        path: data/*.zip
        key: zips-${{ hashFiles('data/*.zip') }}
    # Entries are named by their content, so any earlier cache is safe to start from. GitHub keeps what a pull request
    # saves apart from what the default branch reads.
    - uses: actions/cache@v6
      with:
        path: .eci-report/cache
        key: studies-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: studies-
