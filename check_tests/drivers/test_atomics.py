"""Every real driver gets the legacy atomics right, and the kernels are clean."""

import re

import pytest

SUBSET = ["atomic_cmpxchg_*_int", "atom_m??_local_ulong", "atomic_xchg_*_float", "add_index*"]


@pytest.mark.parametrize("driver", ["pocl", "pocl7", "rusticl", "intel", "oclgrind"])
def test_atomics(clverify, full_check, driver):
    level = "smoke" if driver == "oclgrind" else "quick"  # a simulator
    done = clverify.run(*(["atomic"] if full_check else SUBSET), "--level", level, driver=driver)
    assert len(done.cases) == (136 if full_check else 8)
    for name, case in done.cases.items():
        if driver == "rusticl" and name.endswith("long"):
            assert case["verdict"] == "skip" and "cl_khr_int64_" in case["message"], name
            continue
        assert (case["verdict"], case["mismatches"]) == ("pass", []), name
        assert isinstance(case["contended"], bool), name
        if driver.startswith("pocl") and "_local_" in name:
            assert not case["contended"], name  # it runs a group's work-items one by one


def test_work_items_in_lockstep_contend_for_local_memory(clverify):
    done = clverify.run("atomic_add_local_int", "--level", "smoke", driver="rusticl")
    assert done.cases["atomic_add_local_int"]["contended"]


def test_only_the_twins_race(clverify, full_check):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log), "OCLGRIND_MAX_ERRORS": "1000000"}
    cases = ["atomic"] if full_check else SUBSET
    done = clverify.run(*cases, "--level", "smoke", driver="oclgrind", env=watch)
    assert done.returncode == 0
    reports = re.split(r"^(?=\S)", log.read_text(), flags=re.MULTILINE)[1:]
    assert reports, "the race check saw nothing, not even the twins"
    for report in reports:
        assert "data race" in report.splitlines()[0], report
        assert report.count("/* racy twin */") == 2, report


def test_an_absent_overload_is_explained(clverify):
    done = clverify("list", "atomic_add_global_long")
    assert done.returncode == 2 and "64-bit atomics atom_" in done.stderr
