"""The families c11 and litmus on real drivers, and their reproducers."""

import json
import subprocess

import pytest
from conftest import BUILD


def test_a_scope_without_its_feature_macro_is_not_used(clverify):
    """PoCL 3.1 claims all-devices scope, but lacks the macro."""
    done = clverify.run("c11.load_local_int", "c11.store_local_int", "--level", "smoke")
    assert done.returncode == 0 and " generated." not in done.stderr


def test_an_overload_that_does_not_build_hides_no_other_variant(clverify):
    """PoCL lacks one overload."""
    done = clverify.run("c11.compare_exchange_strong_local_int", "--level", "smoke", "--dump", ".")
    (case,) = done.cases.values()
    assert [(m["rule"], m["variant"]) for m in case["mismatches"]] == [("build", "global-expected")]
    assert "even this does not build" in case["mismatches"][0]["detail"]
    assert case["inputs"] > 2000
    assert len(list(clverify.folder.glob("*.cl"))) <= 4  # the batch, two probes, and the rest


def test_opencl_c_2_0_spells_the_widest_scope_its_own_way(clverify):
    arguments = ("c11.exchange_global_int", "litmus.sb_seq_cst", "--level", "smoke")
    assert clverify.run(*arguments, "--cl-std", "2.0", driver="intel").returncode == 0


def test_an_older_language_is_a_skip(clverify):
    done = clverify.run("c11.load_global_int", "litmus.sb_seq_cst", "--cl-std", "1.2")
    assert done.returncode == 77 and "older than OpenCL C 2.0" in done.stdout


@pytest.mark.parametrize(
    "name",
    [
        "strong-fails-spuriously",
        "release-store-is-dropped",
        "flag-is-never-cleared",
        "float-add-loses-updates",
        "load-misses-own-store",
    ],
)
def test_a_reproducer_fails_until_the_fault_is_gone(clverify, name):
    table = map(json.loads, subprocess.check_output(BUILD / "list_faults").splitlines())
    fault = next(row for row in table if row["name"] == name)
    planted, driver = clverify.planted(name), fault["driver"]
    arguments = (fault["fails"], "--level", "smoke", "--waive", "build", "--keep", "50")
    done = clverify.run(
        *arguments, "--reproducers", ".", "--all-reproducers", env=planted, driver=driver
    )
    (case,) = done.cases.values()
    mismatch = next(m for m in case["mismatches"] if m["rule"] == fault["rules"])
    command = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", mismatch["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    statuses = [
        subprocess.run("./a.out", cwd=clverify.folder, env=clverify.environment(driver, **more))
        for more in (planted, {})
    ]
    assert [status.returncode for status in statuses] == [1, 0]


@pytest.mark.parametrize(
    "name, why",
    [
        ("c11.fetch_xor_global_float", "integers only"),
        ("c11.init_local_half", "no atomic_init"),
        ("atomic_fetch_add_global_int", "c11.fetch_add_global_int"),
        ("litmus.mp_plain_relaxed", "data race"),
    ],
)
def test_an_absent_case_is_explained(clverify, name, why):
    done = clverify("list", name)
    assert done.returncode == 2 and why in done.stderr
