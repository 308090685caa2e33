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
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      branch: ${{ steps.latest.outputs.branch }}
      title: ${{ steps.latest.outputs.title }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      # The branch is named by the cells, so that those which wait for review are not proposed again when zipped anew.
      - id: latest
        name: Download the latest zip
        run: |
          OUT=$RUNNER_TEMP/snapshot
          mkdir "$OUT"
          status=0
          npx eci-report fetch --latest --use > "$OUT/fetch.log" 2>&1 || status=$?
          cat "$OUT/fetch.log"
          unread=$(git ls-files --others -- 'data/unread/*.zip' | head -n 1)
          if [ -n "$unread" ]; then
            printf '**The latest zip does not load.** This keeps it as %s.\n\n' "$unread" > "$OUT/diff.md"
            head -n 50 "$OUT/fetch.log" | cut -c 1-1000 | sed 's/^/    /' >> "$OUT/diff.md"
            echo "branch=unread-$(sha256sum "$unread" | cut -c 1-12)" >> "$GITHUB_OUTPUT"
            echo "title=Keep a zip that does not load" >> "$GITHUB_OUTPUT"
          elif ! git diff --quiet snapshots.json; then
            date=$(jq --raw-output .current snapshots.json)
            cells=$(jq --raw-output '.current as $date | .snapshots[] | select(.date == $date) | .cellsHash // .date' snapshots.json)
            echo "**The report could not be built on this snapshot.**" > "$OUT/diff.md"
            echo "branch=snapshot-${cells:0:12}" >> "$GITHUB_OUTPUT"
            echo "title=Move the report to the snapshot of $date" >> "$GITHUB_OUTPUT"
          fi
          exit "$status"
      # Where the last snapshot's zip cannot be had, the committed baseline stands in for the report on it.
      - name: Compare, and rewrite the baseline
        if: steps.latest.outputs.branch
        timeout-minutes: 45
        run: |
          OUT=$RUNNER_TEMP/snapshot
          old=HEAD
          [ -f "data/$(git show HEAD:snapshots.json | jq --raw-output .current).zip" ] || old=results
          npx eci-report diff "$old" . --out "$OUT/diff.md" --out "$OUT/diff.html"
          npx eci-report results
          git add results
      # The zip is proposed whatever failed above, since next week it is gone. Every other listed zip goes with it, so
      # that the repository no longer needs their addresses.
      - name: Write the change as a patch
        if: ${{ !cancelled() && steps.latest.outputs.branch }}
        run: |
          git add snapshots.json
          for zip in $(jq --raw-output '"data/\(.snapshots[].date).zip"' snapshots.json) data/unread/*.zip; do
            if [ -f "$zip" ]; then git add --force "$zip"; fi
          done
          git diff --cached --binary > "$RUNNER_TEMP/snapshot/change.patch"
      - if: ${{ !cancelled() && steps.latest.outputs.branch }}
        uses: actions/upload-artifact@v7
        with:
          name: snapshot
          path: ${{ runner.temp }}/snapshot

  # Holds the token that can write, so it installs nothing and runs none of the project's code.
  propose:
    needs: fetch
    if: ${{ !cancelled() && needs.fetch.outputs.branch }}
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
      BRANCH: ${{ needs.fetch.outputs.branch }}
      TITLE: ${{ needs.fetch.outputs.title }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: snapshot
          path: ${{ runner.temp }}/snapshot
      - name: Open the pull request
        run: |
          OUT=$RUNNER_TEMP/snapshot
          [[ $BRANCH =~ ^(snapshot|unread)-[0-9a-f-]+$ ]] || exit 1
          if git ls-remote --exit-code --heads origin "$BRANCH"; then exit 0; fi
          git apply --index --include=snapshots.json --include='data/*.zip' --include='results/*' "$OUT/change.patch"
          git switch --create "$BRANCH"
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "$TITLE"
          git push origin "$BRANCH"
          printf '\n\n[The run](%s) has its log and the HTML diff.\n' "$RUN_URL" >> "$OUT/diff.md"
          gh pr create --head "$BRANCH" --title "$TITLE" --body-file "$OUT/diff.md"
