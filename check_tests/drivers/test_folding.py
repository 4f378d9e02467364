"""Each real driver fails just the folding cases that it is known to get wrong."""

import re

import pytest
from exact import settle_conversion
from test_conversions import KNOWN_FAULTS as CONVERSION_FAULTS

CRASHES_POCL_3 = "conversion_u?(char|short|int|long)_sat_rte_(float|double)"
KNOWN_FAULTS = {
    "pocl": {CRASHES_POCL_3: "crash"},
    "pocl7": {},
    "rusticl": {"conversion_(u?int|u?long)_sat(_rt[epnz])?_float": "sat-nan"},
    "intel": {"conversion_uint_sat(_rtz)?_(half|float)": "unwritten"},
    "oclgrind": {
        **{
            f"conversion_{k}": v
            for k, v in CONVERSION_FAULTS["oclgrind"].items()
            if "_long" != k[-5:]
        },
        "relational_(isnormal|bitselect)_float": "value",
    },
}
SUBSET = ["conversion_*int_sat*_float", "conversion_float_rt[ep]_*long", "relational_[ab]*_float"]
# Compiling is all the cost, and only floating operands have been seen to matter.
FLOAT_OPERANDS = ["folding.*_float", "folding.*_half"]


@pytest.mark.parametrize("driver", KNOWN_FAULTS)
def test_folding(clverify, full_check, driver):
    everything = ["folding"] if driver in ("pocl", "oclgrind") else FLOAT_OPERANDS
    done = clverify.run(*(everything if full_check else SUBSET), "--level", "smoke", driver=driver)
    assert len(done.cases) == done.header["case_count"]
    known = KNOWN_FAULTS[driver]
    if driver == "pocl" and not done.header["driver_version"].startswith("3."):
        known = {}
    for name, case in done.cases.items():
        wanted = {outcome for names, outcome in known.items() if re.fullmatch(names, name)}
        if wanted == {"crash"}:
            assert case["verdict"] == "crash" and case["signal"], name
            continue
        assert case["verdict"] in (["fail"] if wanted else ["pass", "skip"]), name
        assert {mismatch["rule"] for mismatch in case["mismatches"]} == wanted, name
        for mismatch in case["mismatches"] if name.startswith("conversion") else []:
            settle_conversion(name.removeprefix("conversion_"), mismatch)
