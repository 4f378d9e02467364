"""The integer built-ins on real drivers, beyond what test_baselines.py holds them to."""

import subprocess

import pytest


@pytest.mark.parametrize(
    "case, variants",
    [
        ("integer.abs_int", {"used"}),
        ("folding.integer_abs_diff_int", {"literal", "literal-x", "literal-y"}),
    ],
)
def test_a_reproducer_of_a_call_in_its_surroundings_fails_on_pocl_alone(clverify, case, variants):
    flags = (
        "--level",
        "quick",
        "--widths",
        "1,4",
        "--keep",
        "30",
        "--reproducers",
        ".",
        "--all-reproducers",
    )
    (result,) = clverify.run(case, *flags).cases.values()
    files = {mismatch["variant"]: mismatch["reproducer"] for mismatch in result["mismatches"]}
    assert files.keys() == variants
    for file in files.values():
        subprocess.run(["cc", file, "-lOpenCL"], cwd=clverify.folder, check=True)
        statuses = [
            subprocess.run(clverify.folder / "a.out", env=clverify.environment(driver)).returncode
            for driver in ("pocl", "oclgrind")
        ]
        assert statuses == [1, 0], file
