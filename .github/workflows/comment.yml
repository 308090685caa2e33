# Holds the token that can write a comment, so it checks nothing out and runs nothing from the pull request.
name: Comment

on:
  workflow_run:
    workflows: [Review]
    types: [completed]

permissions: {}

concurrency:
  group: comment-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      RUN_ID: ${{ github.event.workflow_run.id }}
      RUN_URL: ${{ github.event.workflow_run.html_url }}
      HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
      HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
      MARKER: <!-- eci-report diff -->
    steps:
      - name: Write the comment
        run: |
          echo "$MARKER" > comment.md
          if gh run download "$RUN_ID" --name diff --dir download; then
            cat download/diff.md >> comment.md
          else
            echo "**There is no diff, because a side could not be built.**" >> comment.md
          fi
          printf '\n\nMade by the code of %s. [Its run](%s) has the HTML diff and the site.\n' "$HEAD_SHA" "$RUN_URL" >> comment.md
      # The number comes from GitHub: one taken from the download could aim the comment at any pull request.
      - name: Post it, or update the earlier one
        run: |
          numbers=$(gh api --method GET 'repos/{owner}/{repo}/pulls' --raw-field "head=$HEAD" \
            --jq '.[] | select(.head.sha == env.HEAD_SHA) | .number')
          for number in $numbers; do
            earlier=$(gh api --paginate "repos/{owner}/{repo}/issues/$number/comments" \
              --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id' | tail -n 1)
            if [ -n "$earlier" ]; then
              gh api --silent --method PATCH "repos/{owner}/{repo}/issues/comments/$earlier" --field body=@comment.md
            else
              gh api --silent "repos/{owner}/{repo}/issues/$number/comments" --field body=@comment.md
            fi
          done
