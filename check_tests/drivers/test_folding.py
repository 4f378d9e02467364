"""Each real driver fails just the folding cases that it is known to get wrong."""

import re

import pytest
from exact import settle_conversion
from test_conversions import KNOWN_FAULTS as CONVERSION_FAULTS

KNOWN_FAULTS = {
    "pocl": {
        "conversion_u?(char|short|int|long)_sat_rte_(float|double)": "crash",
        "conversion_(uint_rte_float|u?long_rte_(float|double))": "crash",
        "conversion_(float_rtz_(int|long)|double_rtz_long)": "value",
    },
    "pocl7": {
        "conversion_(u?(char|short)_sat_rt[epn]|u?(int|long)_sat(_rt[epnz])?)_float": "unwritten",
        "conversion_(u?int_sat(_rtz)?_float|float_rtz_int)": "value",
    },
    "rusticl": {"conversion_(int|u?long)_sat(_rt[epnz])?_float": "sat-nan"},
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
SUBSET = [
    "conversion_*int_sat_rt[ez]_float",
    "conversion_float_rt[ez]_int",
    "relational_bit*_float",
]
# Compiling is all the cost, and rusticl takes seconds a case.
IN_FULL = {
    "pocl": ["folding"],
    "oclgrind": ["folding"],
    "pocl7": ["folding.*_float"],
    "intel": ["folding.*_float", "folding.*_half"],
    "rusticl": SUBSET,
}


@pytest.mark.parametrize("driver", KNOWN_FAULTS)
def test_folding(clverify, full_check, driver):
    cases = IN_FULL[driver] if full_check else SUBSET
    done = clverify.run(*cases, "--level", "smoke", driver=driver)
    assert len(done.cases) == done.header["case_count"]
    known = KNOWN_FAULTS[driver]
    if driver == "pocl" and not done.header["driver_version"].startswith("3.1"):
        pytest.skip("PoCL's folding faults are listed for its version 3.1")
    for name, case in done.cases.items():
        wanted = {outcome for names, outcome in known.items() if re.fullmatch(names, name)}
        if wanted == {"crash"}:
            assert case["verdict"] == "crash" and case["signal"], name
            continue
        assert case["verdict"] in (["fail"] if wanted else ["pass", "skip"]), name
        assert {mismatch["rule"] for mismatch in case["mismatches"]} == wanted, name
        for mismatch in case["mismatches"] if name.startswith("conversion") else []:
            settle_conversion(name.removeprefix("conversion_"), mismatch)
