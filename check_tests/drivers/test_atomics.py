"""The legacy atomics contend where they should, and their kernels are clean."""

import re

from test_baselines import ATOMICS


def test_work_items_in_lockstep_contend_for_local_memory(clverify):
    done = clverify.run("atomic_add_local_int", "--level", "smoke", driver="rusticl")
    assert done.cases["atomic_add_local_int"]["contended"]


def test_only_the_twins_race(clverify, full_check):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log), "OCLGRIND_MAX_ERRORS": "1000000"}
    cases = ["atomic"] if full_check else ATOMICS.split()
    done = clverify.run(*cases, "--level", "smoke", "--workers", "1", driver="oclgrind", env=watch)
    assert done.returncode == 0
    reports = re.split(r"^(?=\S)", log.read_text(), flags=re.MULTILINE)[1:]
    assert reports, "the race check saw nothing, not even the twins"
    for report in reports:
        assert "data race" in report.splitlines()[0], report
        assert report.count("/* racy twin */") == 2, report


def test_an_absent_overload_is_explained(clverify):
    done = clverify("list", "atomic_add_global_long")
    assert done.returncode == 2 and "64-bit atomics atom_" in done.stderr
