#!/usr/bin/env python3
"""Scores clverify and the Khronos conformance suite on the same planted faults.

The OpenCL environment chooses the driver. Prints a Markdown table.
"""

from __future__ import annotations

import argparse
import fnmatch
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, fields
from pathlib import Path

SECONDS_TO_HANG = 15
CAUGHT, MISSED = "caught", "missed"


@dataclass(frozen=True)
class Fault:
    name: str
    effect: str
    fails: str
    level: str
    options: str
    builtin: str
    driver: str
    verdict: str


def read_faults(build: Path) -> list[Fault]:
    """Leaves out the faults in clverify's own kernels, the legal ones, and other drivers'."""
    rows = map(json.loads, subprocess.check_output([build / "list_faults"]).splitlines())
    faults = [Fault(*(row[field.name] for field in fields(Fault))) for row in rows]
    return [f for f in faults if f.fails and f.driver == "pocl" and f.verdict != "unjudged"]


def our_command(fault: Fault, build: Path) -> list[str]:
    """Never more inputs than the suite gets, and of the fault's options only these two."""
    options = " ".join(re.findall(r"--build-options\S+|--widths \S+", fault.options)).split()
    if fault.fails.startswith("c11."):  # PoCL lacks an overload of compare-exchange
        options += ["--waive", "build"]
    command = [str(build / "clverify"), "run", fault.fails, "--level", fault.level, *options]
    return [*command, "--stop-at-failure", "--timeout", str(SECONDS_TO_HANG // 2)]


def their_test(fault: Fault) -> list[str]:
    """The suite's program that covers the built-in, and its arguments."""
    family, name = fault.fails.split(".")
    if family == "atomic" and not name.startswith("atom"):
        return ["unscored"]  # it is planted in the text of clverify's own kernel
    if family == "atomic":
        return ["test_atomics", f"atomic_{name.split('_')[1]}"]
    if family in ("c11", "litmus", "storage"):
        return ["test_half" if family == "storage" else "test_c11_atomics"]
    if "math" in fault.fails:
        return ["math"]  # no such program: test_bruteforce fails on PoCL with no fault planted
    if family in ("integer", "operator", "geometric", "vector") or "integer" in name:
        return ["unscored"]  # each is spread over many of the suite's tests
    if family in ("workitem", "workgroup", "subgroup", "argument", "image", "printf"):
        return ["unscored"]
    if family == "random":
        return ["unscored"]  # the suite has no such kernels
    if family == "relational":
        return ["test_select" if fault.builtin == "select" else "test_relationals"]
    every_input = ["-a"] if fault.level == "exhaustive" else []
    return ["test_conversions", *every_input, name.removeprefix("conversion_")]


def score(command: list[str], fault: Fault, build: Path) -> str:
    """A failure of any kind is a catch, and so is a hang, which nobody could overlook."""
    with tempfile.NamedTemporaryFile("r") as log:
        environment = os.environ | {
            "OPENCL_LAYERS": str(build / "libclverify_faults.so"),
            "CLVERIFY_FAULT": fault.name,
            "CLVERIFY_FAULT_LOG": log.name,
        }
        patience = SECONDS_TO_HANG if fault.effect in ("hang", "API error") else None
        try:
            done = subprocess.run(command, env=environment, capture_output=True, timeout=patience)
        except subprocess.TimeoutExpired:
            return CAUGHT
        events = log.read().splitlines()
    if "loaded layer" not in events:
        sys.exit(f"{command[0]} did not load the layer")
    breaks_build = fault.effect in ("fails to build or link", "crash", "hang")
    if b" generated." in done.stderr and b"error" in done.stderr and not breaks_build:
        sys.exit(f"{fault.name} does not compile in the kernels of {command[0]}")
    if done.returncode:
        return CAUGHT
    return MISSED if f"planted {fault.name}" in events else f"{MISSED}: makes no such call"


def check_clean_driver(tests: list[list[str]], cts: Path) -> None:
    """A test that fails anyway would seem to catch everything."""
    for program in {test[0] for test in tests}:
        names = sorted({test[-1] for test in tests if test[0] == program and test[1:]})
        if subprocess.run([cts / program, "-w", *names], capture_output=True).returncode:
            sys.exit(f"{program} fails on this driver with no fault planted")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="globs over the faults' names")
    parser.add_argument("--cts", type=Path, required=True, help="a folder with its programs, built")
    parser.add_argument("--build", type=Path, default=Path("build"), help="built with the tests")
    arguments = parser.parse_args()
    build, cts = arguments.build.resolve(), arguments.cts
    if not (build / "list_faults").exists():
        parser.error(f"{build} has no list_faults; build it with -DCLVERIFY_TESTS=ON")
    faults = [
        fault
        for fault in read_faults(build)
        if any(fnmatch.fnmatch(fault.name, pattern) for pattern in arguments.patterns)
    ]
    shared = [fault for fault in faults if os.access(cts / their_test(fault)[0], os.X_OK)]
    if not shared:
        parser.error(f"no fault matches, or {cts} has none of the suite's programs for them")
    check_clean_driver([their_test(fault) for fault in shared], cts)

    caught: Counter[str] = Counter()
    print("| Fault | Case | clverify | CTS |\n|---|---|---|---|")
    for fault in faults:
        program, *rest = their_test(fault)
        ours = score(our_command(fault, build), fault, build)
        theirs = "not scored"
        if fault in shared:
            theirs = score([str(cts / program), *rest], fault, build)
            caught.update(ours=ours == CAUGHT, theirs=theirs == CAUGHT)
        caught.update(all=ours == CAUGHT)
        print(f"| {fault.name} | {fault.fails} | {ours} | {theirs} |", flush=True)
    print(
        f"\nOf {len(shared)} faults put to both: clverify {caught['ours']}, CTS {caught['theirs']}."
    )
    print(f"Of all {len(faults)}: clverify {caught['all']}.")


if __name__ == "__main__":
    main()
