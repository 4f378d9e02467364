"""Work-items, groups, arguments, images and printf: legal kernels, and reproducers that travel."""

import re
import subprocess

import pytest
from conftest import IN_MESA_ROOT
from test_baselines import BASELINES, baseline_of, threads_for
from test_math import exit_status

CHECKS = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_UNIFORM_WRITES": "1"}


def test_oclgrind_finds_no_race_and_no_bad_access(clverify, full_check):
    # It cannot load a pointer at program scope, as its baseline says. Once optimised, it takes
    # one member of a union for another, and complains of its bounds.
    arguments = ("argument.[!p]*", "workitem.*", "workgroup.*", "printf.*", "--level", "smoke")
    images = "image.*_rgba_*" if full_check else "image.*_2d_array_rgba_unsigned_int8"
    unoptimised = "--build-options=-cl-opt-disable"
    done = clverify.run(images, *arguments, unoptimised, driver="oclgrind", env=CHECKS)
    assert [line for line in done.stderr.splitlines() if "generated" not in line] == []
    assert {case["verdict"] for case in done.cases.values()} == {"pass", "fail", "skip"}
    assert sum(case["verdict"] == "pass" for case in done.cases.values()) > 90


def test_its_checks_see_a_barrier_that_is_missing(clverify):
    planted = clverify.planted("barrier-in-a-loop-is-dropped") | CHECKS
    done = clverify.run("workgroup.barrier_local", driver="oclgrind", env=planted)
    assert "data race" in done.stderr


# A real fault of the first driver, which the second lacks.
FAULTS = [
    ("workitem.get_global_size", "pocl", "pocl7"),
    ("subgroup.sub_group_ballot", "pocl7", "intel"),
    ("argument.struct_by_value", "rusticl", "pocl"),
    ("argument.struct_by_value_modified", "pocl", "oclgrind"),
    ("image.read_imagef_1d_buffer_r_half_float", "pocl", "pocl7"),
    ("image.write_imagef_2d_rgba_unorm_int8", "rusticl", "pocl"),
    ("printf.percent", "rusticl", "pocl"),
]


@pytest.mark.parametrize("name, wrong, right", FAULTS)
def test_a_reproducer_fails_on_its_driver_alone(clverify, name, wrong, right):
    environments = [clverify.environment(driver) for driver in (wrong, right)]
    done = clverify.run(name, "--level", "smoke", "--reproducers", ".", driver=wrong)
    (case,) = done.cases.values()
    source = case["mismatches"][0]["reproducer"]
    command = ["cc", "-std=c99", "-Wall", "-Werror", source, "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    statuses = [subprocess.run(clverify.folder / "a.out", env=e).returncode for e in environments]
    assert statuses == [1, 0]


FIRST_FAILURE = re.compile(
    r"^((?:workitem|workgroup|subgroup|argument|image|printf)\.\w+),(?:Fail|Crash)", re.MULTILINE
)


@pytest.mark.parametrize("driver", [name for name in BASELINES if name not in IN_MESA_ROOT])
def test_a_reproducer_confirms_each_kind_of_failure(clverify, full_check, driver):
    groups = baseline_of(driver).read_text().split("\n\n")
    names = [first[1] for first in map(FIRST_FAILURE.search, groups) if first]
    flags = ("--level", "smoke" if driver == "oclgrind" else "quick", *threads_for(driver, ""))
    flags += ("--keep", "1", "--reproducers", ".", "--all-reproducers")
    done = clverify.run(*names[: None if full_check else 1], *flags, driver=driver)
    environment = clverify.environment(driver)
    unconfirmed = [
        name
        for name, case in done.cases.items()
        if not any(exit_status(clverify, m, environment) for m in case["mismatches"])
    ]
    assert done.cases and unconfirmed == []


def test_printf_leaves_the_standard_output_of_a_harness_alone(clverify):
    shared = clverify.run("printf.text", "--in-process")
    assert shared.cases["text"]["verdict"] == "skip"
    assert "isolated context" in shared.cases["text"]["message"]
    isolated = clverify.run("printf.text")
    assert isolated.cases["text"]["verdict"] == "pass"
    assert "no conversion" not in isolated.stdout + isolated.stderr + shared.stdout


def test_the_sizes_that_a_kernel_may_require_are_tried(clverify):
    planted = clverify.planted("required-size-is-ignored")
    done = clverify.run("subgroup.sub_group_any", driver="intel", env=planted)
    found = {(m["rule"], m["variant"]) for m in done.cases["sub_group_any"]["mismatches"]}
    assert found == {("sub-group-layout", "size-64")}
