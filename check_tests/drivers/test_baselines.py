"""Holds each real driver to its file in baselines/, and confirms what it is blamed for.

With CLVERIFY_UPDATE_BASELINES=1 each test also corrects the file, for you to review.
"""

import os
import re
import subprocess
from collections import namedtuple
from pathlib import Path

import pytest
from conftest import IN_MESA_ROOT
from exact import settle_conversion, settle_relational

HERE = Path(__file__).resolve().parent

# The file, and how the version of the driver that it describes starts.
BASELINES = {
    "pocl": ("pocl-3.1.csv", "3.1"),
    "pocl7": ("pocl-7.1.csv", "7.1"),
    "rusticl": ("rusticl.csv", "22.3"),
    "intel": ("intel.csv", "2026"),
    "oclgrind": ("oclgrind.csv", "Oclgrind 21.10"),
    "mesa": ("rusticl-26.csv", "26."),
    "zink": ("rusticl-26-zink.csv", "26."),
}
# Listed cases that must pass on a CPU with this word in /proc/cpuinfo; docs/drivers.md says why.
RIGHT_ON_SOME_CPUS = {
    "pocl": ("AuthenticAMD", r"math\.reciprocal_relaxed_float"),
    "pocl7": ("avx512f", r"folding\.conversion_u?(int|long)_sat(_rtz)?_float"),
    "intel": ("AuthenticAMD", r"math\.powr?_double"),
}


def confirm_nothing(driver, name, case):
    pass


def wrong_values(case):
    return [
        m
        for m in case["mismatches"]
        if m["variant"] != "used" and m["rule"] not in ("build", "crash")
    ]


def confirm_conversion(driver, name, case):
    for mismatch in wrong_values(case):
        settle_conversion(name, mismatch)


def confirm_relational(driver, name, case):
    for mismatch in wrong_values(case):
        settle_relational(name, mismatch)


def confirm_folding(driver, name, case):
    assert case["verdict"] != "crash" or case["signal"]
    if name.startswith("conversion_"):
        confirm_conversion(driver, name.removeprefix("conversion_"), case)


def confirm_atomic(driver, name, case):
    assert case["verdict"] == "skip" or isinstance(case["contended"], bool)
    if driver.startswith("pocl") and "_local_" in name:
        assert not case["contended"]  # it runs a group's work-items one by one


def confirm_math(driver, name, case):
    assert not any("audit" in note for note in case.get("notes", [])), name
    if case["verdict"] == "pass" and "bound_ulp" in case.get("accuracy", {}):
        assert case["accuracy"]["worst_ulp"] <= case["accuracy"]["bound_ulp"], name


def confirm_c11(driver, name, case):
    """A baseline cannot name variants."""
    for mismatch in case.get("mismatches", []):
        if mismatch["rule"] == "build":
            assert mismatch["variant"] == "global-expected", name
    assert case["verdict"] in ("skip", "crash") or case["inputs"] > 0, name


def confirm_litmus(driver, name, case):
    if case["verdict"] != "skip":
        own = [row for row in case["outcomes"] if not row["variant"].endswith("-twin")]
        assert sum(row["count"] for row in own) == case["inputs"] > 0, name
        assert not any(row["forbidden"] and row["count"] for row in own), name
        assert isinstance(case["contended"], bool), name


# `subset` runs in CI. The full check runs the whole family, or a driver's patterns in `in_full`.
Family = namedtuple("Family", "subset level confirm in_full", defaults=[confirm_nothing, {}])

CONVERSIONS = "int_sat_* uint_sat_* uchar_rtp_* long_rtn_* float_* half_rt[ez]_*"
RELATIONALS = """isnormal_* signbit_double islessgreater_half isless_float not_equal_double
    greater_equal_uchar select_float bitselect_float any_char all_long"""
INTEGERS = "abs_int mad_sat_int mad_sat_long max_int bitfield_insert_short dot_char4_uchar4_int"
OPERATORS = "shift_left_char divide_assign_int divide_int_by_zero logical_and_constant"
VECTORS = "swizzle_uchar literal_long size_int"
WORK_ITEMS = "get_global_size get_group_id"
WORK_GROUPS = "barrier_local work_group_all work_group_scan_exclusive_add_float"
SUB_GROUPS = "sub_group_ballot sub_group_ballot_bit_count sub_group_reduce_min_long"
ARGUMENTS = "struct_by_value value_short program_scope_variables"
IMAGES = "read_imagef_2d_array_r_* write_imagef_2d_rgba_*"
PRINTS = "vector_char percent return_value"
GEOMETRICS = "normalize_float length_half dot_half"
ATOMICS = "atomic_cmpxchg_*_int atom_m??_local_ulong atomic_xchg_*_float add_index*"
MATH = "sinpi_float fract_half nextafter_float ldexp_float exp_double tanh_float fma_float"
# On rusticl the whole family takes a quarter of an hour to compile.
MATH_IN_FULL = {"rusticl": f"{MATH} cospi_float erfc_float lgamma_float sign_* tgamma_float"}
STORAGE = "vloada_half vstore_half_rtp_float"
C11 = """compare_exchange_strong_local_float fetch_add_local_float fetch_min_local_half
    store_local_uint *_local_flag"""
LITMUS = "mp_plain_acq_rel_fences 2plus2w_seq_cst"
FOLDED = """conversion_*int_sat_rt[ez]_float conversion_float_rt[ez]_int relational_bit*_float
    math_exp_float integer_add_sat_int"""
# Compiling is all the cost, and rusticl takes seconds a case.
FOLDED_IN_FULL = {
    "pocl7": "*_float",
    "intel": "*_float *_half",
    "rusticl": f"{FOLDED} math_fma_float math_nextafter_float math_cospi_float",
}

FAMILIES = {
    "device": Family("*", "quick"),
    "conversion": Family(CONVERSIONS, "quick", confirm_conversion),
    "relational": Family(RELATIONALS, "quick", confirm_relational),
    "integer": Family(INTEGERS, "quick", in_full={"rusticl": "*_int *_long"}),
    "operator": Family(OPERATORS, "quick", in_full={"rusticl": f"{OPERATORS} divide_char"}),
    "vector": Family(VECTORS, "quick", in_full={"rusticl": VECTORS}),
    "workitem": Family(WORK_ITEMS, "quick"),
    "workgroup": Family(WORK_GROUPS, "quick", in_full={"pocl7": f"{WORK_GROUPS} *_uint *barrier*"}),
    "subgroup": Family(SUB_GROUPS, "quick", in_full={"pocl7": f"{SUB_GROUPS} *_uint get_*"}),
    "argument": Family(ARGUMENTS, "quick"),
    "image": Family(IMAGES, "quick", in_full={"rusticl": "*_2d_*"}),
    "printf": Family(PRINTS, "quick"),
    "geometric": Family(GEOMETRICS, "quick", confirm_math),
    "math": Family(MATH, "quick", confirm_math, MATH_IN_FULL),
    "storage": Family(STORAGE, "quick", in_full={"rusticl": STORAGE}),
    "atomic": Family(ATOMICS, "quick", confirm_atomic),
    "c11": Family(C11, "smoke", confirm_c11, {"pocl7": C11}),
    "litmus": Family(LITMUS, "smoke", confirm_litmus, {"pocl7": LITMUS}),
    "folding": Family(FOLDED, "smoke", confirm_folding, FOLDED_IN_FULL),
    "random": Family("*_1", "quick"),
}
# On Mesa 26, compiling all of one of these takes too long even for the full check.
SUBSET_ON_MESA = "conversion relational integer operator vector image math storage folding".split()


def baseline_of(driver):
    return HERE.parent.parent / "baselines" / BASELINES[driver][0]


def baseline_for_this_cpu(clverify, driver):
    shipped = baseline_of(driver)
    trait, mended = RIGHT_ON_SOME_CPUS.get(driver, (None, None))
    if trait not in clverify.cpu_traits:
        return shipped
    shorter = clverify.folder / shipped.name
    shorter.write_text(re.sub(rf"(?m)^{mended},.*\n", "", shipped.read_text()))
    return shorter


def run_against_baseline(clverify, driver, *arguments, **options):
    baseline = baseline_for_this_cpu(clverify, driver)
    if os.environ.get("CLVERIFY_UPDATE_BASELINES") and baseline != baseline_of(driver):
        pytest.skip(f"update {baseline.name} on a CPU that is not {RIGHT_ON_SOME_CPUS[driver][0]}")
    arguments += ("--baseline", baseline, "--write-baseline", "corrected.csv")
    done = clverify.run(*arguments, driver=driver, **options)
    version = done.header["driver_version"]
    if not version.startswith(BASELINES[driver][1]):
        excuse = pytest.fail if os.environ.get("CLVERIFY_REQUIRE_DRIVERS") else pytest.skip
        excuse(f"{baseline.name} is not for the version {version}")
    if os.environ.get("CLVERIFY_UPDATE_BASELINES"):
        baseline.write_text((clverify.folder / "corrected.csv").read_text())
    done.records = clverify.records()[1:]
    assert [f"{r['case']}: {r['surprise']}" for r in done.records if "surprise" in r] == []
    assert len(done.records) == done.header["case_count"]
    return done


def level_for(driver, family, full_check):
    level = FAMILIES[family].level
    if driver != "oclgrind" or level == "smoke" or family == "random":
        return ["--level", level]
    if family not in ("device", "conversion", "relational", "storage"):
        return ["--level", "smoke"]
    # A simulator: every edge once, or the first of them.
    return ["--level", level, "--samples", "8192" if full_check and family != "storage" else "288"]


def threads_for(driver, family):
    """With several threads, Intel's compiler now and then stalls. `device.threads` needs them."""
    return ["--driver-threads", "1"] if driver == "intel" and family != "device" else []


@pytest.mark.parametrize("driver", BASELINES)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_driver_meets_its_baseline(clverify, full_check, family, driver):
    row = FAMILIES[family]
    is_whole = full_check and not (driver in IN_MESA_ROOT and family in SUBSET_ON_MESA)
    names = row.in_full.get(driver, "*") if is_whole else row.subset
    patterns = [f"{family}.{name}" for name in names.split()]
    flags = [*level_for(driver, family, full_check), *threads_for(driver, family)]
    done = run_against_baseline(clverify, driver, *patterns, *flags)
    assert done.returncode in (0, 77), done.stdout
    for name, case in done.cases.items():
        assert case["expectation"] in ("expected", "flake"), name
        row.confirm(driver, name, case)


# What release 15 of Clang and llvm-spirv gets wrong, and so must be said to be theirs.
BEYOND_CLANG = r"c11\.compare_exchange_\w+_float|random\.\w+"
# In CI, where that is not the first of the subset.
ONE_THROUGH_SPIR_V = {
    "conversion": "int_sat_float",
    "image": "write_imagef_2d_rgba_float",
    "c11": "store_local_uint",
    "folding": "math_exp_float",
    "random": "control_1",
}


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_goes_through_spir_v(clverify, full_check, family):
    """A driver has other faults there than from source, so no baseline holds."""
    names = FAMILIES[family].subset.split()
    names = names if full_check else [ONE_THROUGH_SPIR_V.get(family, names[0])]
    patterns = [f"{family}.{name}" for name in names]
    flags = ("--level", "smoke", "--widths", "1,3", "--compile", "spir-v")
    done = clverify.run(*patterns, *flags, driver="intel" if full_check else "pocl7")
    for case in done.cases.values():
        if case["verdict"] == "error":
            assert (
                re.fullmatch(BEYOND_CLANG, case["case"]) and "offline compiler" in case["message"]
            )
        for mismatch in case.get("mismatches", []):
            assert mismatch["rule"] != "build", mismatch["detail"]
    assert {case["verdict"] for case in done.cases.values()} & {"pass", "fail"}


@pytest.mark.parametrize("driver", BASELINES)
def test_a_baseline_lists_just_the_skips_of_the_whole_catalogue(clverify, driver):
    if os.environ.get("CLVERIFY_SANITIZE"):
        pytest.skip("nothing can be preloaded ahead of a sanitizer")
    library = clverify.folder / "no_compiler.so"
    subprocess.run(["cc", "-shared", "-fPIC", HERE / "no_compiler.c", "-o", library], check=True)
    preload = {"LD_PRELOAD": str(library)}
    # A random kernel must be built before its largest work-group is known.
    patterns = [family for family in FAMILIES if family != "random"]
    done = run_against_baseline(
        clverify, driver, *[f"{name}.*" for name in patterns], "--level", "smoke", env=preload
    )
    listed = re.findall(
        r"^(?!random\.)([^#,\n]+),Skip", baseline_of(driver).read_text(), re.MULTILINE
    )
    assert set(listed) == {r["case"] for r in done.records if r["verdict"] == "skip"}


@pytest.mark.parametrize("driver", BASELINES)
def test_every_line_of_a_baseline_has_a_reason(driver):
    groups = baseline_of(driver).read_text().split("\n\n")
    assert [group for group in groups if not group.startswith("# ")] == []
    assert [group for group in groups if re.match("# (Fail|Crash|Timeout):", group)] == []


@pytest.mark.parametrize("driver", BASELINES)
def test_every_failure_in_a_baseline_has_an_extent(driver):
    failures = re.findall(r"^[^#,\n]+,Fail.*", baseline_of(driver).read_text(), re.MULTILINE)
    assert failures and [line for line in failures if "inputs=" not in line] == []
