#!/usr/bin/env python3
"""Compares triage's groups with the reasons in a driver's baseline.

Prints both counts, and each group that has the cases of several reasons, to be read.
"""

from __future__ import annotations

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "clverify"


def reasons_by_case(baseline: Path) -> dict[str, str]:
    reasons: dict[str, str] = {}
    for group in baseline.read_text().split("\n\n"):
        lines = group.splitlines()
        reasons |= {line.split(",")[0]: lines[0][2:] for line in lines if not line.startswith("#")}
    return reasons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("results", nargs="+", help="the driver's results files")
    arguments = parser.parse_args()
    command = [str(PROGRAM), "triage", *arguments.results, "--json", "-"]
    done = subprocess.run(command, capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr)
    reasons, seen = reasons_by_case(arguments.baseline), set[str]()
    groups = json.loads(done.stdout)["groups"]
    for group in groups:
        own = Counter(reasons.get(case, "Not in the baseline.") for case in group["cases"])
        seen |= set(own)
        if len(own) > 1:
            print(group["title"], *(f"{n:6} {reason}" for reason, n in own.items()), sep="\n")
    cases = {case for group in groups for case in group["cases"]}
    print(f"{len(cases)} cases, {len(seen)} reasons, {len(groups)} groups")


if __name__ == "__main__":
    main()
