"""Each real driver fails just the relational cases that it is known to get wrong."""

import re

import pytest
from exact import FLOATS, value_of

KNOWN_FAULTS = {
    "pocl": set(),
    "pocl7": set(),
    "rusticl": set(),
    "intel": set(),
    "oclgrind": {"isnormal_float", "select_float", "bitselect_float"},
}
LACKING = {"intel": "^$", "rusticl": "half|double"}
SUBSET = [
    "isnormal_*",
    "signbit_double",
    "islessgreater_half",
    "isless_float",
    "not_equal_double",
    "greater_equal_uchar",
    "select_float",
    "bitselect_float",
    "any_char",
    "all_long",
]


def right_bits(name, mismatch):
    """What the specification demands, for the functions that some driver gets wrong."""
    function, type_name = name.rsplit("_", 1)
    size = 1 + sum(FLOATS[type_name])
    is_scalar = mismatch["width"] == 1
    if function == "isnormal":
        least_normal = value_of(type_name, hex(2 ** FLOATS[type_name][0]))
        holds = least_normal <= abs(value_of(type_name, mismatch["input"][0])) < float("inf")
        return holds * (1 if is_scalar else 2**size - 1)
    x, y, z = (int(text, 16) for text in mismatch["input"])
    if function == "select":
        return y if (z if is_scalar else z >> (size - 1)) else x
    assert function == "bitselect"
    return x & ~z | y & z


@pytest.mark.parametrize("driver", KNOWN_FAULTS)
def test_relationals(clverify, full_check, driver):
    level = ["--level", "quick"]
    if driver == "oclgrind":  # a simulator: every edge once, or the first of them
        level += ["--samples", "8192" if full_check else "288"]
    patterns = ["relational"] if full_check else [f"relational.{name}" for name in SUBSET]
    done = clverify.run(*patterns, *level, driver=driver)
    for name, case in done.cases.items():
        is_lacking = re.search(LACKING.get(driver, "half"), name)
        verdict = "fail" if name in KNOWN_FAULTS[driver] else "skip" if is_lacking else "pass"
        assert case["verdict"] == verdict, name
        for mismatch in case["mismatches"]:
            right = right_bits(name, mismatch)
            assert mismatch["rule"] == "value"
            assert [int(text, 16) for text in mismatch["expected"]] == [right]
            assert int(mismatch["got"][0], 16) != right
    assert KNOWN_FAULTS[driver] <= done.cases.keys()
    assert len(done.cases) == 138 or not full_check


def test_oclgrind_calls_the_least_subnormal_normal(clverify):
    done = clverify.run("relational.isnormal_float", "--input", "0x00000001", driver="oclgrind")
    first = done.cases["isnormal_float"]["mismatches"][0]
    assert (first["expected"], first["got"]) == (["0x00000000"], ["0x00000001"])


def test_comparisons_that_may_flush_pass_by_digest(clverify):
    arguments = ["--samples", "2^20", "--max-launch", "2^16", "--verify", "digest"]
    done = clverify.run("relational.isequal_float", *arguments, "--widths", "1,4", driver="rusticl")
    assert done.returncode == 0 and "notes" not in done.cases["isequal_float"]


def test_the_relational_kernels_stay_within_their_buffers(clverify):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    names = ["isnan_double", "less_char", "select_short", "bitselect_long", "any_char", "all_long"]
    patterns = [f"relational.{name}" for name in names]
    done = clverify.run(*patterns, "--level", "smoke", driver="oclgrind", env=watch)
    assert done.returncode == 0 and len(done.cases) == len(names)
    assert log.read_text() == ""
