"""Results files, baselines, shards, resuming, reports and diff, with a custom case too."""

import json
import shutil
import sys
from xml.etree import ElementTree

import pytest
from binding import SMALL, clv, pocl  # noqa: F401
from conftest import ROOT

CASES = ["int_rt?_float", "custom"]
pytestmark = pytest.mark.usefixtures("pocl")


@pytest.fixture(params=[False, True], ids=["in-process", "isolated"])
def run(request, tmp_path, monkeypatch):
    """Runs the cases. The custom one is right if its expression is "x"."""
    monkeypatch.chdir(tmp_path)

    def run_cases(expression="x", stop_after=None, **options):
        with clv.Context(isolated=request.param) as context:
            context.add_custom(clv.Custom("same", expression, "int", "int", int))
            with context.run(CASES, **SMALL, **options) as opened:
                results = clv.Results(r for _, r in zip(range(stop_after or 99), opened))
                results.summary = opened.summary
                return results

    return run_cases


def test_a_results_file_reads_back(run):
    results = run("x | 1", results="run.jsonl", label="nightly")
    again = clv.read_results("run.jsonl")
    assert [r.verdict for r in again] == ["pass"] * 4 + ["fail"]
    assert [r.to_dict() for r in again] == [r.to_dict() for r in results]
    assert again[4].mismatches[0].got == results[4].mismatches[0].got
    assert (again.summary.exit_status, again.summary.header["label"]) == (1, "nightly")


def test_the_program_reads_it_too(run, clverify):
    run("x | 1", results="run.jsonl")
    done = clverify("report", "run.jsonl")
    assert done.returncode == 1 and "custom.same" in done.stdout


def test_a_baseline_holds_a_custom_case_to_its_extent(run):
    run("x | 1", write_baseline="known.csv")
    known = run("x | 1", baseline="known.csv")
    assert known.summary and known[4].final_status == "known"
    assert run("x | 3", baseline="known.csv")[4].expectation == "new-failure"
    assert run("x", baseline="known.csv")[4].expectation == "unexpected-pass"


def test_shards_merge(run, tmp_path):
    (tmp_path / "shards").mkdir()
    first = run(shard=(1, 2), results="shards/1.jsonl")
    assert clv.read_results("shards").summary.exit_status == 2
    second = run(shard=(2, 2), results="shards/2.jsonl")
    merged = clv.read_results("shards")
    assert first and second and merged.summary
    assert sorted(r.name for r in merged) == sorted(r.name for r in [*first, *second])
    assert len(merged) == 5


def test_a_run_resumes(run):
    run(stop_after=2, results="run.jsonl")
    assert clv.read_results("run.jsonl").summary.exit_status == 2
    results = run(results="run.jsonl", resume=True)
    assert [r.resumed for r in results] == [True] * 2 + [False] * 3
    assert results.summary and clv.read_results("run.jsonl").summary


def test_a_changed_custom_case_is_not_resumed(run):
    run(results="run.jsonl")
    with pytest.raises(clv.Error, match="run.jsonl"):
        run("x | 1", results="run.jsonl", resume=True)


def test_a_run_writes_the_reports_that_its_file_gives(run, tmp_path):
    kinds = ("junit", "html", "csv", "cts_json")
    run("x | 1", results="run.jsonl", **{kind: f"at-once.{kind}" for kind in kinds})
    assert clv.report("run.jsonl", **{kind: f"later.{kind}" for kind in kinds}).failed == 1
    for kind in kinds:
        assert (tmp_path / f"at-once.{kind}").read_text() == (
            tmp_path / f"later.{kind}"
        ).read_text()
    assert len(list(ElementTree.parse("later.junit").iter("failure"))) == 1
    assert "fail" in json.loads((tmp_path / "later.cts_json").read_text())["results"].values()


def test_the_report_of_an_abandoned_run_fails(run):
    run(stop_after=1, junit="report.xml")
    assert list(ElementTree.parse("report.xml").iter("error"))


def test_diff(run):
    run(results="old.jsonl")
    run("x | 1", results="new.jsonl")
    assert clv.diff("old.jsonl", "old.jsonl").exit_status == 0
    worse = clv.diff("old.jsonl", "new.jsonl")
    assert worse.exit_status == 1 and "custom.same" in worse.text


@pytest.mark.parametrize("option", ["results", "junit", "write_baseline", "baseline"])
def test_a_bad_path_is_refused_before_any_case(run, option):
    with pytest.raises(clv.Error, match="no/where"):
        run(stop_after=1, **{option: "no/where"})


def test_an_offline_compiler_is_found_from_the_folder_of_the_call(tmp_path, monkeypatch):
    with clv.Context(isolated=True) as context:
        monkeypatch.chdir(tmp_path)
        shutil.copy(ROOT / "check_tests/offline/vendor_compiler.py", "vendor.py")
        options = {"compilation_program": f"{sys.executable} vendor.py", **SMALL}
        assert context.test_case(
            "int_rte_float", compile="binary", compilation_cache_path="cache", **options
        )
    assert len(list(tmp_path.glob("cache/*.cl"))) == 1
