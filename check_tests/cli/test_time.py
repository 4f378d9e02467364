"""--time, and what a run says of its length."""

import re
import subprocess
import time

import pytest

FAMILIES = ("conversion.int_sat_rt?_*", "relational.isnan_*", "integer.clz_*")
SMALL = ("--widths", "1", "--workers", "1")


def begun(clverify):
    return re.findall(r'"begin":"([^"]+)"', (clverify.folder / "results.jsonl").read_text())


@pytest.mark.parametrize("mode", [["--workers", "1"], ["--workers", "2"], ["--in-process"]])
def test_with_time_to_spare_each_case_reaches_the_level_once(clverify, mode):
    cases = ("int_rt?_float", "int_half", "--widths", "1", "--level", "quick", *mode)
    timed, plain = clverify.run(*cases, "--time", "1h"), clverify.run(*cases)
    assert timed.returncode == 0 and "Levels reached: quick 4\n" in timed.stdout
    assert timed.header["plan"] != plain.header["plan"]
    for name, case in plain.cases.items():
        assert timed.cases[name] | {"seconds": 0, "level": 0} == case | {"seconds": 0, "level": 0}


def test_it_goes_breadth_first_and_then_deeper(clverify):
    clverify.run(*FAMILIES, *SMALL, "--level", "quick", "--time", "1h")
    names = begun(clverify)
    first_round = names[: len(set(names))]
    assert len(set(first_round)) == len(first_round) < len(names)
    assert {name.split(".")[0] for name in names[:11]} == {"conversion", "relational", "integer"}
    sources = [name.split("_")[-1] for name in names if name.startswith("conversion.")]
    assert len(set(sources[:12])) == 11


@pytest.mark.parametrize("source", ["baseline", "results"])
def test_earlier_failures_come_first(clverify, source):
    arguments = ("run", "int_rt?_*", *SMALL, "--level", "quick", "--results", "results.jsonl")
    planted = clverify.planted("ties-go-away")
    if source == "baseline":
        (clverify.folder / "known.csv").write_text("int_rte_float,Fail\n")
        arguments += ("--baseline", "known.csv")
    else:
        clverify(*arguments, env=planted)
    clverify(*arguments, "--time", "1h", env=planted)
    assert begun(clverify)[0] == "conversion.int_rte_float"
    assert begun(clverify).count("conversion.int_rte_float") == 1


@pytest.mark.parametrize("workers", "12")
def test_what_is_left_out_is_named_and_never_passes(clverify, workers):
    cases = ("int_rt?_float", "--widths", "1", "--level", "smoke", "--workers", workers)
    (clverify.folder / "known.csv").write_text("int_rte_float,Fail\n")
    done = clverify.run(*cases, "--time", "0.001", "--baseline", "known.csv", "--junit", "out.xml")
    assert done.returncode == 77 and "Left out for lack of time: conversion 4\n" in done.stdout
    assert "0 passed, 0 failed, 0 skipped, 4 left out" in done.stdout
    assert all(case["left_out"] and case["verdict"] == "skip" for case in done.cases.values())
    assert (clverify.folder / "out.xml").read_text().count("<skipped") == 4
    (clverify.folder / "results.jsonl").rename(clverify.folder / "short.jsonl")
    clverify.run(*cases)
    difference = clverify("diff", "results.jsonl", "short.jsonl")
    assert difference.returncode == 0 and "4 left out" in difference.stdout


def test_the_limit_ends_a_driver_that_never_returns(clverify):
    """Whether the case is left out or suspected depends on how soon it was held."""
    done = clverify.run("int_rte_float", *SMALL, "--time", "3", env=clverify.holding("launch"))
    assert done.cases["int_rte_float"]["verdict"] in ("skip", "error") and done.returncode in (
        2,
        77,
    )


def test_a_shallow_pass_does_not_mend_a_known_crash(clverify):
    clverify.run("int_rte_float", "--level", "quick", "--time", "1h")
    file = clverify.folder / "results.jsonl"
    (clverify.folder / "known.csv").write_text("int_rte_float,Crash\n")
    assert clverify("report", file, "--baseline", "known.csv").returncode == 1
    header, _, rest = file.read_text().partition("\n")
    file.write_text(header + "\n" + rest.replace('"level":"quick"', '"level":"smoke"'))
    assert clverify("report", file, "--baseline", "known.csv").returncode == 0


def test_a_run_begins_with_its_size_and_a_long_one_with_advice(clverify):
    short = clverify("run", "int_rt?_float", *SMALL, "--level", "smoke")
    assert re.search(r"\n4 cases to run, in roughly \d+ s\n", short.stdout)
    long = subprocess.Popen(
        [clverify.path, "run", "--level", "exhaustive"],
        env=clverify.environment(),
        stdout=subprocess.PIPE,
        text=True,
    )
    forecast = next(line for line in long.stdout if "to run" in line)
    long.terminate()
    long.communicate()
    assert re.search(r"in roughly [\d.]+ (h|min); for less, give --time 2m", forecast)


def test_cases_that_will_be_skipped_for_their_type_do_not_count_in_the_forecast(clverify):
    done = clverify("run", "math.*_double", "--level", "exhaustive", "--no-double")
    assert " cases to run, in roughly 1 s\n" in done.stdout


def test_a_pipe_gets_a_progress_line(clverify):
    process = subprocess.Popen(
        [clverify.path, "run", "int_rt?_float", *SMALL, "--level", "smoke"],
        env=clverify.environment(**clverify.holding("launch")),
        cwd=clverify.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    clverify.held(process)
    time.sleep(10.1)
    clverify.release()
    assert re.fullmatch(r"(progress: \d of 4 cases; [\d:]+ left\n)+", process.communicate()[1])
