#!/usr/bin/env python3
"""Fuzzes each driver in turn, and runs every finding's reproducer on all of them.

A driver is NAME=VENDORS, where VENDORS is a value for OCL_ICD_VENDORS.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import statistics
import subprocess
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "clverify"


def environment(vendors: str) -> dict[str, str]:
    return os.environ | {"OCL_ICD_VENDORS": vendors, "RUSTICL_ENABLE": "llvmpipe"}


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(name: str, vendors: str, folder: Path, flags: list[str]) -> list[dict[str, Any]]:
    results, before = folder / f"{name}.jsonl", cpu_seconds()
    command = [str(PROGRAM), "fuzz", f"--results={results}", f"--reproducers={folder / name}"]
    done = subprocess.run(command + flags, env=environment(vendors), capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise SystemExit(f"clverify gave {done.returncode} on {name}:\n{done.stderr}")
    (folder / f"{name}.txt").write_text(done.stdout)
    totals = done.stdout.rpartition("\n\n")[2].splitlines()
    print(f"\n{name}: {cpu_seconds() - before:.0f} s of CPU")
    print("\n".join(line for line in totals if not line.startswith(" ")))
    return [json.loads(line) for line in results.read_text().splitlines()[1:]]


def outcomes(reproducer: str, drivers: dict[str, str]) -> tuple[list[str], list[str]]:
    """The drivers that fail it, and those that do not build it, as for lack of a feature."""
    program = reproducer.removesuffix(".c")
    subprocess.run(["cc", "-w", reproducer, "-o", program, "-lOpenCL"], check=True)
    runs = {
        name: subprocess.run([program], env=environment(vendors), capture_output=True)
        for name, vendors in drivers.items()
    }
    refusing = [name for name, done in runs.items() if b"clBuildProgram: expected" in done.stdout]
    return [name for name in runs if runs[name].returncode and name not in refusing], refusing


def report(name: str, findings: list[dict[str, Any]], drivers: dict[str, str]) -> None:
    lines = [f["mismatches"][0]["attachments"]["kernel"].count("\n") for f in findings]
    for finding, count in zip(findings, lines):
        failing, refusing = outcomes(finding["mismatches"][0]["reproducer"], drivers)
        is_settled = name in failing + refusing and len(drivers) - len(failing + refusing) >= 2
        print(
            f"  {finding['case']:26} {finding['verdict']:8} {count:3} lines"
            f" {finding['seconds']:5.0f} s  fails on {', '.join(failing) or 'none'}"
            + (f"; not built by {', '.join(refusing)}" if refusing else "")
            + ("" if is_settled else "  SETTLE BY HAND")
        )
    if findings:
        seconds = statistics.median(finding["seconds"] for finding in findings)
        print(f"  median: {statistics.median(lines):g} lines, {seconds:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the results and the reproducers")
    parser.add_argument("drivers", nargs="+", metavar="NAME=VENDORS")
    parser.add_argument("--only", action="append", help="fuzz this driver alone; may be repeated")
    parser.add_argument("--flags", default="--time 10m", help="patterns and flags for the fuzzing")
    arguments = parser.parse_args()
    drivers = dict(driver.split("=", 1) for driver in arguments.drivers)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.only or drivers:
        report(name, fuzz(name, drivers[name], arguments.folder, arguments.flags.split()), drivers)


if __name__ == "__main__":
    main()
