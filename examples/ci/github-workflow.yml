# Four boards share the run, and one job gives the verdict. Each runner has clverify and the driver.
name: clverify
on:
  schedule:
    - cron: "0 2 * * *"
  workflow_dispatch:

env:
  CLVERIFY_ARGUMENTS: --level standard --baseline ci/fails.csv

jobs:
  shard:
    runs-on: [self-hosted, board]
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    env:
      INDEX: ${{ matrix.index }}
      COUNT: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
      # A shard's own status does not matter: the report fails on a fault, or on a lost shard.
      - run: mkdir -p results
      - run: >-
          clverify run $CLVERIFY_ARGUMENTS --label "$GITHUB_SHA"
          --shard "$INDEX/$COUNT" --results "results/shard-$INDEX.jsonl" || true
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.index }}
          path: results/

  report:
    runs-on: [self-hosted, board]
    needs: shard
    if: ${{ !cancelled() }}
    steps:
      # A runner keeps its folder, and an earlier night's shard must not stand in for a lost one.
      - run: rm -rf results
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: results
      - run: clverify report results/shard-*.jsonl --junit junit.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: |
            junit.xml
            report.html
