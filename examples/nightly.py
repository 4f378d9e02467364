"""A nightly harness. It adds a case of its own, outlives the driver's crashes and hangs, holds the
run to the known failures in known.csv, and leaves nightly.jsonl and nightly.xml.
"""

import sys

import clverify

with clverify.Context(isolated=True) as context:
    context.add_custom(clverify.Custom("max_int", "max(x, y)", ("int", "int"), "int", max))
    run = context.run(
        ["conversion.int_rt?_float", "custom"],
        level="quick",
        baseline="known.csv",
        results="nightly.jsonl",
        junit="nightly.xml",
    )
    for result in run:
        print(result)
    print(run.summary)
    sys.exit(run.summary.exit_status)
