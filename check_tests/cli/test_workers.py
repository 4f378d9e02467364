"""Several workers give the results of one."""

import json
import os
import signal
import time

import pytest
from conftest import await_no_process
from test_isolation import start as start_held

SMALL = ("--level", "smoke", "--widths", "1")
PAIRS = ("conversion.*int_rt?_float", *SMALL, "--batch-size", "2")


def outcomes(done):
    return [case | {"seconds": 0} for case in done.cases.values()]


@pytest.mark.parametrize(
    "fault, guilty",
    [
        ("ties-go-away", "int_rte_float"),
        ("compiler-abort", "int_rtp_float"),
        ("kernel-crash", "int_rtp_float"),
    ],
)
def test_the_count_of_workers_changes_no_result(clverify, fault, guilty):
    one, three = (
        clverify.run(*PAIRS, "--workers", count, env=clverify.planted(fault)) for count in "13"
    )
    assert outcomes(one) == outcomes(three) and one.header["plan"] == three.header["plan"]
    assert [name for name, case in three.cases.items() if case["verdict"] != "pass"] == [guilty]


def test_a_crash_that_needs_company_is_blamed_alike(clverify):
    cases = (
        "conversion.*int_rt?_float",
        "--level",
        "smoke",
        "--widths",
        "1,2",
        "--batch-size",
        "2",
    )
    planted = clverify.planted("crashes-in-company")
    one, three = (clverify.run(*cases, "--threads", "1", "--workers", n, env=planted) for n in "13")
    assert outcomes(one) == outcomes(three)
    assert "not when each ran alone" in three.cases["int_rtn_float"]["message"]


def start(clverify, *arguments):
    """Returns once one of two workers is held at its first launch."""
    return start_held(clverify, *arguments, "--workers", "2", "--results", "results.jsonl")


def kept_results(clverify):
    text = (clverify.folder / "results.jsonl").read_text()
    lines = map(json.loads, text[: text.rfind("\n")].splitlines())
    return {line["unfinished"] for line in lines if "result" in line}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_results_that_wait_for_an_earlier_one_are_not_lost(clverify, number):
    process = start(clverify, *PAIRS)
    while len(kept_results(clverify)) < 6:
        time.sleep(0.01)
    os.kill(process.pid, number)
    process.communicate()
    await_no_process(process.pid)
    done = clverify(
        "run", *PAIRS, "--results", "results.jsonl", "--resume", env=clverify.planted("")
    )
    assert done.returncode == 0 and "resuming: 6 of the 8" in done.stdout
    assert [record["verdict"] for record in clverify.records()[1:]] == ["pass"] * 8


def test_a_race_waits_for_the_other_workers_launch(clverify):
    """Whichever is held, neither finishes: a race also keeps the other from launching."""
    process = start(clverify, "atomic.atomic_[ai]??_global_int", *SMALL, "--batch-size", "2")
    results = clverify.folder / "results.jsonl"
    while results.read_text().count('"begin"') < 2:
        time.sleep(0.01)
    time.sleep(2)
    assert kept_results(clverify) == set()
    clverify.release()
    assert "3 cases" in process.communicate()[0] and process.returncode == 0


def test_a_long_build_begins_early_and_its_result_keeps_its_place(clverify):
    last = "folding.math_fmod_double"
    process = start(clverify, *PAIRS, last)
    results = clverify.folder / "results.jsonl"
    while f'"begin":"{last}"' not in results.read_text():
        time.sleep(0.01)
    clverify.release()
    assert "9 cases" in process.communicate()[0]
    text = results.read_text()
    assert text.index(f'"begin":"{last}"') < text.index('"begin":"conversion.uint_rtp_float"')
    assert clverify.records()[-1]["case"] == last


def test_on_a_gpu_a_worker_that_stalls_beside_a_guilty_case_is_not_blamed(clverify):
    variables = clverify.holding("launch") | clverify.planted("kernel-crash")
    cases = ("char_rt[ez]_float", "int_rtp_float", *SMALL, "--batch-size", "2", "--workers", "2")
    done = clverify.run(*cases, "--timeout", "15", env=variables | {"CLVERIFY_POSE": "watchdog"})
    assert [case["verdict"] for case in done.cases.values()] == ["pass", "pass", "crash"]


def test_a_crash_as_any_worker_closes_is_one_result(clverify):
    done = clverify.run(*PAIRS, "--workers", "3", env=clverify.planted("close-aborts"))
    assert [record["verdict"] for record in clverify.records()[1:]] == ["pass"] * 8 + ["crash"]
    assert done.returncode == 1


def test_a_costly_family_is_cut_into_more_programs(clverify):
    """Sixteen conversions share a program, and the same on literals do not."""
    for family, prefix, most in [("conversion", "", 1), ("folding", "conversion_", 8)]:
        patterns = [f"{family}.{prefix}{to}_sat_rt?_*char" for to in ("int", "uint")]
        clverify.run(*patterns, "--widths", "1", "--build-only", "--dump", family)
        assert len(list((clverify.folder / family).glob("*.cl"))) == most


def test_a_build_is_charged_to_the_cases_that_are_in_it(clverify):
    done = clverify.run("char_half", "char_float", "char_double", *SMALL, "--build-only")
    skipped, *built = (case["seconds"] for case in done.cases.values())
    assert done.cases["char_half"]["verdict"] == "skip" and skipped < min(built)
