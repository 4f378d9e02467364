"""The interpreter agrees with Oclgrind, which also checks each kernel's accesses."""

import re

MODES = ("expression", "control", "aggregate", "barrier", "group", "mixed")
UNOPTIMISED = "--build-options=-cl-opt-disable"
CHECKS = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_UNIFORM_WRITES": "1"}


def complaints(done):
    return [line for line in done.stderr.splitlines() if not re.search("warnings? generated", line)]


def test_oclgrind_gives_the_same_outputs_and_finds_no_fault(clverify, full_check):
    numbers = range(100, 500 if full_check else 120)
    names = [f"random.{mode}_{number}" for mode in MODES for number in numbers]
    done = clverify.run(*names, UNOPTIMISED, driver="oclgrind", env=CHECKS)
    assert complaints(done) == [] and len(done.cases) == len(names)
    for case in (case["case"] for case in done.cases.values() if case["verdict"] != "pass"):
        # Its mad_sat of long is wrong, as its baseline says.
        reduced = clverify("fuzz", case, UNOPTIMISED, driver="oclgrind")
        assert re.search(r"mad_sat\(\(?-?\d+L", reduced.stdout), reduced.stdout


def test_its_checks_see_a_race(clverify):
    planted = clverify.planted("barrier-is-only-a-fence") | CHECKS
    done = clverify.run("random.barrier_?", UNOPTIMISED, driver="oclgrind", env=planted)
    assert any("data race" in line for line in complaints(done))
