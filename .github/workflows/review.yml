# Runs a pull request's code, so its token can only read. comment.yml posts the result.
name: Review

on: pull_request

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      # HEAD is the pull request merged into its base, and its first parent is that base.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: npx eci-report build --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist
      # diff installs only from npm's cache, since it never uses the network.
      - name: Cache the base's dependencies, if they differ
        run: |
          git diff --quiet HEAD^1 HEAD -- package-lock.json && exit 0
          mkdir "$RUNNER_TEMP/base"
          git archive HEAD^1 | tar --extract --directory "$RUNNER_TEMP/base"
          cd "$RUNNER_TEMP/base"
          npm ci --ignore-scripts
      - name: Compare with the base
        run: |
          npx eci-report diff "$(git rev-parse --short HEAD^1)" dist \
            --out "$RUNNER_TEMP/diff/diff.md" --out "$RUNNER_TEMP/diff/diff.html" --out "$RUNNER_TEMP/diff/diff.json"
          cat "$RUNNER_TEMP/diff/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: diff
          path: ${{ runner.temp }}/diff
      - run: npx eci-report results --check
