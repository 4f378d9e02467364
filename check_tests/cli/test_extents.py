"""A known failure that grows is a new one, to a baseline and to diff alike."""

import copy
import json

import pytest
from conftest import Program

NAME = "math.cbrt_float"
PLAN = (NAME, "--widths", "1,4")


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    """The records of a quick run in which cbrt is always a little too far out."""
    program = Program(tmp_path_factory.mktemp("known"))
    program.run(*PLAN, "--level", "quick", env=program.planted("cbrt-is-always-over"))
    return program.records()


def save(clverify, name, records):
    (clverify.folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.fixture(autouse=True)
def baseline(clverify, known):
    save(clverify, "old", known)
    clverify("report", "old", "--write-baseline", "known.csv")


def assert_grown(clverify, new, words):
    judged, compared = (
        clverify("report", new, "--baseline", "known.csv"),
        clverify("diff", "old", new),
    )
    assert (judged.returncode, compared.returncode) == (1, 1)
    assert "new-failure" in judged.stdout and words in judged.stdout
    assert "Got worse" in compared.stdout and words in compared.stdout


def run(clverify, fault, *arguments):
    done = clverify.run(*PLAN, *arguments, "--baseline", "known.csv", env=clverify.planted(fault))
    return done.cases["cbrt_float"]


def test_the_same_failure_is_expected(clverify):
    case = run(clverify, "cbrt-is-always-over", "--level", "quick")
    assert case["expectation"] == "expected" and "caveat" not in case
    assert clverify("diff", "old", "results.jsonl").stdout.endswith("no change\n")


def test_garbage_under_the_same_rule_is_a_new_failure(clverify):
    run(clverify, "cbrt-is-always-over,vector-cbrt-is-42", "--level", "quick")
    assert_grown(clverify, "results.jsonl", "the worst error has grown")


def one_more_mismatch(case):
    case["breaches"][-1]["count"] += 1


def a_larger_error(case):
    case["accuracy"]["worst_ulp"] *= 1.01


def no_input(case):
    case["inputs"] = 0
    del case["level_inputs"]
    for breach in case["breaches"]:
        breach |= {"count": 1, "level_counts": []}


@pytest.mark.parametrize(
    "change, words",
    [
        (one_more_mismatch, "ulp@4 has grown from"),
        (a_larger_error, "the worst error has grown"),
        (no_input, "no longer runs any input"),
    ],
)
def test_any_growth_is_a_new_failure(clverify, known, change, words):
    header, case = copy.deepcopy(known)
    change(case)
    save(clverify, "new", [header, case])
    assert_grown(clverify, "new", words)
    clverify("report", "new", "--write-baseline", "known.csv")
    assert clverify("report", "new", "--baseline", "known.csv").returncode == 0


@pytest.mark.parametrize(
    "arguments, caveat",
    [
        ("--level smoke", ""),
        ("--level standard --samples 100000", "the inputs differ"),
        ("--level quick --seed 5", "the seed differs"),
    ],
)
def test_unlike_runs_are_compared_as_far_as_they_can_be(clverify, arguments, caveat):
    case = run(clverify, "cbrt-is-always-over", *arguments.split())
    assert case["expectation"] == "expected"
    assert caveat in case["caveat"] if caveat else "caveat" not in case


@pytest.mark.parametrize(
    "arguments", ["--level smoke", "--level standard", "--level quick --seed 5"]
)
def test_a_rare_fault_that_becomes_frequent_shows_in_an_unlike_run(clverify, arguments):
    (clverify.folder / "known.csv").write_text(f"{NAME},Fail,ulp,1 4,inputs=288/70336 ulp=1/9\n")
    case = run(clverify, "cbrt-is-always-over", *arguments.split())
    assert case["expectation"] == "new-failure" and "has grown from" in case["surprise"]


def test_a_line_without_an_extent_says_so_and_gains_one(clverify):
    written = (clverify.folder / "known.csv").read_text()
    (clverify.folder / "known.csv").write_text(written[: written.index(",inputs=")] + "\n")
    done = clverify("report", "old", "--baseline", "known.csv")
    assert done.returncode == 0 and "the extent could not be compared in full" in done.stdout
    clverify("report", "old", "--write-baseline", "known.csv")
    assert (clverify.folder / "known.csv").read_text() == written


def test_a_fault_that_was_intermittent_has_not_grown_when_it_is_steady(clverify):
    arguments = ("int_sat_float", "--level", "smoke", "--widths", "1", "--baseline", "known.csv")
    for more, status in (("", 1), (" intermittent=varies", 0)):
        line = f"int_sat_float,Fail,*,1,inputs=288 sat-nan=varies{more}\n"
        (clverify.folder / "known.csv").write_text(line)
        assert clverify.run(*arguments, driver="oclgrind").returncode == status


def test_renewing_a_line_for_all_widths_leaves_just_what_was_measured(clverify):
    for more in ("", "", ",vector-cbrt-is-42", ""):
        clverify.run(NAME, "--level", "smoke", env=clverify.planted("cbrt-is-always-over" + more))
        (clverify.folder / "fresh.csv").unlink(missing_ok=True)
        lines = []
        for name in ("fresh.csv", "renewed.csv"):
            clverify("report", "results.jsonl", "--write-baseline", name)
            lines.append((clverify.folder / name).read_text().splitlines()[-1])
        assert ",Fail,ulp," in lines[0] and lines[1] == lines[0]
