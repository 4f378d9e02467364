"""The table of faults, and runs of the program under the layer."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("CLVERIFY_BUILD", Path(__file__).resolve().parents[2] / "build"))
LAYER = BUILD / "libclverify_faults.so"
FULL_CHECK = bool(os.environ.get("CLVERIFY_FULL_CHECK"))

# Samples of the level `quick`. A run's first block is always read back, but on the digest path
# nothing except a digest looks at the second.
BLOCK = 24576
QUICK_IN_BLOCKS = ("--level", "quick", "--max-launch", str(BLOCK))
FIRST_SAMPLE = 16368
ONE_BLOCK = (*QUICK_IN_BLOCKS, "--range", f"{FIRST_SAMPLE}:{BLOCK}")
TWO_BLOCKS = (*QUICK_IN_BLOCKS, "--range", f"{FIRST_SAMPLE}:{2 * BLOCK}")


@dataclass(frozen=True)
class Fault:
    name: str
    effect: str
    trigger: str
    fails: str
    verdict: str
    level: str
    builtin: str
    driver: str
    neighbours: tuple
    rules: tuple
    widths: tuple
    options: tuple


def read_fault(line):
    row = json.loads(line)
    lists = {key: tuple(row[key].split()) for key in ("neighbours", "rules", "widths", "options")}
    return Fault(**row | lists)


FAULTS = list(map(read_fault, subprocess.check_output([BUILD / "list_faults"]).splitlines()))


def can_share_a_run(one, other):
    return (
        (one.level, one.options, one.driver) == (other.level, other.options, other.driver)
        and one.fails not in (other.fails, *other.neighbours)
        and other.fails not in one.neighbours
        and "a race" not in (one.trigger, other.trigger)
        and not {one.verdict, other.verdict} & {"crash", "timeout"}
    )


def groups_of(faults):
    """Compiling takes most of the time, so faults that leave each other alone share a run."""
    groups = []
    for fault in faults:
        fitting = (g for g in groups if all(can_share_a_run(fault, other) for other in g))
        group = next(fitting, None)
        if group is None:
            groups.append(group := [])
        group.append(fault)
    return groups


def group_name(group):
    return group[0].name + (f"+{len(group) - 1}" if group[1:] else "")


def need_two_cpus():
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("a CPU driver runs no two work-groups at once on one CPU")


def run_layered(clverify, *arguments, faults=(), pose="", driver="pocl", **variables):
    """The finished run, with `named` for its cases by full name, and the layer's `log`."""
    log = clverify.folder / "layer.log"
    log.write_text("")
    environment = {
        "OPENCL_LAYERS": str(LAYER),
        "CLVERIFY_FAULT": ",".join(faults),
        "CLVERIFY_POSE": pose,
        "CLVERIFY_FAULT_LOG": str(log),
    }
    widths = () if "--widths" in arguments else ("--widths", "1,4")
    done = clverify.run(*arguments, *widths, env=environment | variables, driver=driver)
    done.log = set(log.read_text().splitlines())
    done.named = {record["case"]: record for record in clverify.records() if "case" in record}
    assert "loaded layer" in done.log, "the ICD loader ignored the layer"
    for name in faults:
        assert {f"planted {name}", f"struck {name}"} & done.log, f"{name} found no place"
    return done


def run_group(clverify, group, *arguments, with_neighbours=True):
    cases = {f.fails for f in group} | {n for f in group for n in f.neighbours if with_neighbours}
    names = [fault.name for fault in group]
    arguments = (*sorted(cases), *group[0].options, *arguments)
    return run_layered(clverify, *arguments, faults=names, driver=group[0].driver)


def steady(breach):
    """Overruns are counted by the launch, and a launch's size follows the device's speed."""
    return breach | {"count": breach["count"] - breach["varying"], "varying": breach["varying"] > 0}


def breaches(done):
    return {
        name: (case["verdict"], [steady(breach) for breach in case.get("breaches", [])])
        for name, case in done.named.items()
    }


def fails_in_second_block(both, first):
    """Takes a case's records for TWO_BLOCKS and ONE_BLOCK. Equal counts may both be of launches."""
    return both["mismatch_count"] != first["mismatch_count"] or any(
        mismatch["index"] >= FIRST_SAMPLE + BLOCK for mismatch in both.get("mismatches", [])
    )
