"""Each real driver fails just the conversions that it is known to get wrong."""

import re

import pytest
from exact import settle_conversion

ROUNDING = "(_rt[epnz])?"
KNOWN_FAULTS = {
    "pocl": {},
    "pocl7": {},
    "rusticl": {f"(char|short|u?int|u?long)_sat{ROUNDING}_float": "sat-nan"},
    "intel": {"uint_sat(_rtz)?_(half|float)": "sat-nan"},
    "oclgrind": {
        f"(char|short|int|long)_sat{ROUNDING}_(float|double)": "sat-nan",
        "(u?(char|short|int|long)_rtp|(char|short|int|long)_rtn)_(float|double)": "value",
        "float(_rte)?_long": "value",
    },
}
SUBSET = ["int_sat_*", "uint_sat_*", "uchar_rtp_*", "long_rtn_*", "float_*", "half_rt[ez]_*"]


@pytest.mark.parametrize("driver", KNOWN_FAULTS)
def test_conversions(clverify, full_check, driver):
    level = ["--level", "quick"]
    if driver == "oclgrind":  # a simulator: every edge once, or the first of them
        level += ["--samples", "8192" if full_check else "288"]
    done = clverify.run(
        "device", *(["conversion"] if full_check else SUBSET), *level, driver=driver
    )
    for name, case in done.cases.items():
        rules = {rule for names, rule in KNOWN_FAULTS[driver].items() if re.fullmatch(names, name)}
        assert {mismatch["rule"] for mismatch in case["mismatches"]} == rules, name
        assert case["verdict"] in (["fail"] if rules else ["pass", "skip"]), name
        for mismatch in case["mismatches"]:
            settle_conversion(name, mismatch)
    skipped = [name for name, case in done.cases.items() if case["verdict"] == "skip"]
    lacking = {"intel": "^$", "rusticl": "half|double", "oclgrind": "half|threads"}
    assert [name for name in skipped if not re.search(lacking.get(driver, "half"), name)] == []
    assert len(done.cases) == 1047 or not full_check


@pytest.mark.parametrize("path", ["digest", "in-place"])
def test_a_real_fault_and_real_flushing_look_the_same_on_every_path(clverify, path):
    def outcome(verify):
        arguments = ["--samples", "2^20", "--max-launch", "2^16", "--verify", verify]
        done = clverify.run("int_sat_rtp_float", "int_rtn_float", *arguments, driver="rusticl")
        return [case | {"seconds": 0} for case in done.cases.values()]

    read_back = outcome("readback")
    assert [case["verdict"] for case in read_back] == ["pass", "fail"]
    assert outcome(path) == read_back


def test_the_kernels_stay_within_their_buffers(clverify):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    digests = ["--verify", "digest", "--range", "196608:98304", "--max-launch", "24576"]
    for arguments in (["--level", "smoke"], [*digests, "--widths", "16"]):
        done = clverify.run("short_float", *arguments, driver="oclgrind", env=watch)
        assert done.returncode == 0 and "notes" not in done.cases["short_float"]
        assert log.read_text() == ""
