# Sixteen boards share the run, and one job gives the verdict. Each runner has clverify and the driver.
variables:
  CLVERIFY_ARGUMENTS: --level exhaustive --baseline ci/fails.csv

clverify:
  tags: [board]
  parallel: 16
  script:
    # A shard's own status does not matter: the report fails on a fault, or on a lost shard.
    - mkdir -p results
    - >-
      clverify run $CLVERIFY_ARGUMENTS --label "$CI_COMMIT_SHA"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --results "results/shard-$CI_NODE_INDEX.jsonl" || true
  retry:
    max: 2
    when: runner_system_failure
  artifacts:
    when: always
    paths: [results/]

clverify-report:
  tags: [board]
  needs: [clverify]
  when: always
  script:
    - clverify report results/shard-*.jsonl --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
