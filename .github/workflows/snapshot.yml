# Epoch's address serves only its newest zip, so each new one is proposed for the repository to keep.
name: Weekly snapshot

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: snapshot

jobs:
  fetch:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      changed: ${{ steps.latest.outputs.changed }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - id: latest
        run: |
          npx eci-report fetch --latest --use
          git diff --quiet snapshots.json || echo changed=true >> "$GITHUB_OUTPUT"
      # The zip is proposed even if the report fails on it, since next week it is gone.
      - name: Compare, and write the change as a patch
        if: steps.latest.outputs.changed
        env:
          OUT: ${{ runner.temp }}/snapshot
        run: |
          mkdir "$OUT"
          if npx eci-report diff HEAD . --out "$OUT/diff.md" --out "$OUT/diff.html" && npx eci-report results; then
            git add results
          else
            echo "**The report could not be built on this snapshot.**" >> "$OUT/diff.md"
          fi
          git add --force snapshots.json "data/$(jq --raw-output .current snapshots.json).zip"
          git diff --cached --binary > "$OUT/change.patch"
      - if: steps.latest.outputs.changed
        uses: actions/upload-artifact@v4
        with:
          name: snapshot
          path: ${{ runner.temp }}/snapshot

  # Holds the token that can write, so it installs nothing and runs none of the project's code.
  propose:
    needs: fetch
    if: needs.fetch.outputs.changed
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: snapshot
          path: ${{ runner.temp }}/snapshot
      - name: Open the pull request
        env:
          OUT: ${{ runner.temp }}/snapshot
        run: |
          git apply --index --include=snapshots.json --include='data/*.zip' --include='results/*' "$OUT/change.patch"
          date=$(jq --raw-output .current snapshots.json)
          # Named by the zip, so that one which is still waiting for review is not proposed again.
          branch=snapshot-$(sha256sum "data/$date.zip" | cut -c 1-12)
          if git ls-remote --exit-code --heads origin "$branch"; then exit 0; fi
          git switch --create "$branch"
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "Move the report to the snapshot of $date"
          git push origin "$branch"
          printf '\n\n[The run](%s) has its log and the HTML diff.\n' "$RUN_URL" >> "$OUT/diff.md"
          gh pr create --head "$branch" --title "Move the report to the snapshot of $date" --body-file "$OUT/diff.md"
