#!/usr/bin/env python3
"""Measures how `clverify report` and `clverify diff` scale with the size of a results file.

It fills the whole catalogue with the cases of the given files, family by family, and then repeats
that under other names. Prints a Markdown table.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
REPORTS = ("--junit=r.xml", "--html=r.html", "--cts-json=r.json", "--csv=r.csv")

Record = dict[str, Any]


def full_run(program: Path, files: list[Path]) -> list[Record]:
    by_family: defaultdict[str, list[Record]] = defaultdict(list)
    for file in files:
        for record in map(json.loads, file.read_text().splitlines()):
            if "case" in record:
                by_family[record["case"].split(".")[0]].append(record)
    models = {family: itertools.cycle(records) for family, records in by_family.items()}
    others = itertools.cycle(itertools.chain(*by_family.values()))
    names = subprocess.check_output([program, "list"], text=True).split()
    return [next(models.get(name.split(".")[0], others)) | {"case": name} for name in names]


def write_copies(path: Path, cases: list[Record], copies: int) -> None:
    with path.open("w") as file:
        print(
            json.dumps({"format": 1, "plan": "0x0", "case_count": len(cases) * copies}), file=file
        )
        for copy, record in itertools.product(range(copies), cases):
            renamed = record | {"case": record["case"] + (f"_{copy}" if copy else "")}
            print(json.dumps(renamed, separators=(",", ":")), file=file)


def measure(command: list[str], folder: str) -> str:
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} ended with status {process.returncode}")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss / 1024:.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, the committed sample")
    parser.add_argument("--program", type=Path, default=ROOT / "build/clverify")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    sample = sorted((ROOT / "check_tests/reports/format-1").glob("*.jsonl"))
    cases = full_run(program, arguments.files or sample)

    print("| Size | Cases | File | `report`, all four formats | `diff` |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 10):
            path = Path(folder) / "run.jsonl"
            write_copies(path, cases, copies)
            report = measure([str(program), "report", str(path), *REPORTS], folder)
            diff = measure([str(program), "diff", str(path), str(path)], folder)
            size = f"{len(cases) * copies:,} | {path.stat().st_size / 2**20:.0f} MiB"
            print(f"| {copies} x | {size} | {report} | {diff} |", flush=True)


if __name__ == "__main__":
    main()
