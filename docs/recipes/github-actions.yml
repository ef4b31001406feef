# Reviews each pull request, and uploads the findings to code scanning. Copy this to .github/workflows/gatehouse.yml,
# and set the repository variables GATEHOUSE_URL (Gatehouse's git URL) and GATEHOUSE_REF (a commit or tag of it).
name: Gatehouse

on: pull_request

permissions:
  contents: read
  security-events: write
  # The upload needs this in a private repository.
  actions: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge base and the policy at the tip of the base must be there.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install Gatehouse
        env:
          GATEHOUSE_URL: ${{ vars.GATEHOUSE_URL }}
          GATEHOUSE_REF: ${{ vars.GATEHOUSE_REF }}
        run: |
          git clone --quiet "${GATEHOUSE_URL:?}" "$RUNNER_TEMP/gatehouse"
          cd "$RUNNER_TEMP/gatehouse"
          git checkout --quiet "${GATEHOUSE_REF:?}"
          npm pack --silent
          npm install --global --ignore-scripts ./gatehouse-*.tgz

      # Install your project's packages here. The rules read their types, and your own commands may need them.

      - name: Review
        id: review
        # --trust runs the analyzers and commands that the base branch declares.
        run: |
          status=0
          gatehouse check --base "origin/$GITHUB_BASE_REF" --trust --format sarif > "$RUNNER_TEMP/gatehouse.sarif" || status=$?
          if [ -s "$RUNNER_TEMP/gatehouse.sarif" ]; then
            echo "has-sarif=true" >> "$GITHUB_OUTPUT"
            # An empty change stores no run to show.
            gatehouse show --format markdown >> "$GITHUB_STEP_SUMMARY" || true
            gatehouse show --format github || true
          fi
          exit "$status"
      - name: Upload to code scanning
        if: ${{ !cancelled() && steps.review.outputs.has-sarif == 'true' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/gatehouse.sarif
          category: gatehouse
