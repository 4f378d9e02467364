"""Shards from real runs, merged whole and with each thing that can go wrong."""

import re
import subprocess

import pytest
from conftest import Program
from results_files import EVERY_REPORT, Reports, case, header, load, save

PLAN = ("conversion.int_rte_*", "relational.isnan_*", "--level", "smoke", "--widths", "1")
FILES = [f"shards/{i}.jsonl" for i in (1, 2, 3)]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("runs"))
    flags = {name: ("--shard", f"{i + 1}/3") for i, name in enumerate(FILES)}
    flags |= {"whole": (), "seeded": ("--shard", "3/3", "--seed", "5"), "half": ("--shard", "2/2")}
    made = {}
    for name, more in flags.items():
        program.run(*PLAN, *more, driver="oclgrind")
        made[name] = load(program.folder / "results.jsonl")
    return made


@pytest.fixture(autouse=True)
def files(runs, tmp_path):
    (tmp_path / "shards").mkdir()
    for name, records in runs.items():
        save(tmp_path / name, records)


@pytest.mark.parametrize("inputs", [FILES[::-1], ["shards"]])
def test_shards_merge_into_the_unsharded_run(clverify, tmp_path, inputs):
    def rows(*inputs):
        done = clverify("report", *inputs, *EVERY_REPORT)
        assert (done.returncode, done.stderr) == (0, "")
        return [row | {"seconds": 0} for row in Reports(tmp_path).rows]

    assert rows(*inputs) == rows("whole")
    assert [row["case"] for row in rows(*inputs)] == clverify("list", *PLAN).stdout.split()


def assert_gap(clverify, inputs, cause):
    """The reports are written, and none of them can be taken for a pass."""
    done = clverify("report", *inputs, *EVERY_REPORT, "--write-baseline", "baseline")
    assert done.returncode == 2 and cause in done.stderr
    reports = Reports(clverify.folder)
    assert cause in reports.tests["results.complete"].find("error").get("message")
    assert reports.cts["results"]["results.complete"] == "fail"
    assert reports.rows[0]["verdict"] == "error" and cause in reports.rows[0]["message"]
    assert cause in reports.page.text and "Incomplete" in reports.page.text
    assert not (clverify.folder / "baseline").exists()


def assert_refused(clverify, inputs, cause):
    done = clverify("report", *inputs, *EVERY_REPORT)
    assert done.returncode == 2 and cause in done.stderr
    assert not list(clverify.folder.glob("r.*"))


def test_a_missing_shard(clverify):
    assert_gap(clverify, FILES[::2], "shard 2/3 is missing")
    assert_gap(clverify, FILES[1:2], "shards 1/3, 3/3 are missing")


def test_an_incomplete_shard(clverify, runs, tmp_path):
    records, path = runs[FILES[1]], tmp_path / FILES[1]
    last = max(i for i, record in enumerate(records) if "case" in record)
    save(path, records[:last])
    assert_gap(clverify, FILES, f"{FILES[1]} is incomplete")
    save(path, [*records[:last], records[last] | {"verdict": "cancelled"}])
    assert_gap(clverify, FILES, f"{FILES[1]} is incomplete")
    path.write_text(path.read_text()[:-9])
    assert_gap(clverify, FILES, "its last line is torn")
    path.write_text("")
    assert_gap(clverify, FILES, "it is empty")


def test_a_doubled_shard_or_case(clverify, runs, tmp_path):
    assert_refused(clverify, [*FILES, FILES[1]], "shard 2/3 is doubled")
    assert_refused(clverify, ["whole", "whole"], "doubled")
    stray = next(record for record in runs[FILES[0]] if "case" in record)
    save(tmp_path / FILES[2], [*runs[FILES[2]], stray])
    assert_refused(
        clverify, FILES, f"{stray['case']} is doubled; it already has a result in {FILES[0]}"
    )
    save(tmp_path / FILES[2], [*runs[FILES[2]], case("math.sin_float")])
    assert_refused(clverify, FILES, "its header plans only")


def test_a_shard_from_elsewhere(clverify, runs, tmp_path):
    assert_refused(clverify, [*FILES[:2], "seeded"], "another plan than shards/1.jsonl: the seeds")
    assert_refused(clverify, [FILES[0], "half"], "one of 2 shards, not of 3")
    assert_refused(clverify, [*FILES, "whole"], "another plan")
    first, *rest = runs[FILES[2]]
    save(tmp_path / FILES[2], [first | {"driver_version": "0.9"}, *rest])
    assert_refused(clverify, FILES, "another driver")


def test_a_shard_of_another_build_or_label(clverify, runs, tmp_path):
    first, *rest = runs[FILES[2]]
    rebuilt = first["driver_build"] | {"liboclgrind-rt-icd.so": "0x01"}
    save(tmp_path / FILES[2], [first | {"driver_build": rebuilt}, *rest])
    assert_refused(clverify, FILES, "another build of the driver")
    save(tmp_path / FILES[2], [first | {"label": "patched"}, *rest])
    assert_refused(clverify, FILES, 'its label is "patched"')


def test_the_hint_to_resume_works_as_typed(clverify, runs, tmp_path):
    save(tmp_path / FILES[1], runs[FILES[1]][:1])
    hint = re.search("finish it with: (.*)", clverify("report", "shards").stderr)[1]
    subprocess.run(hint, shell=True, cwd=tmp_path, env=clverify.environment("oclgrind"), check=True)
    assert clverify("report", "shards").returncode == 0


def test_boards_may_differ_in_name(clverify, runs, tmp_path):
    first, *rest = runs[FILES[2]]
    save(tmp_path / FILES[2], [first | {"device": "Board 3"}, *rest])
    assert clverify("report", "shards", *EVERY_REPORT).returncode == 0
    assert Reports(tmp_path).rows[0]["device"] == first["device"] + ", Board 3"


def test_a_run_that_was_killed_before_its_first_case(clverify, runs, tmp_path):
    save(tmp_path / "whole", runs["whole"][:1])
    assert_gap(clverify, ["whole"], "it has 0 of its")


def test_only_an_unfinished_case_may_come_again(clverify, tmp_path):
    save(tmp_path / "run", [header(1), case("a.b", "cancelled"), case("a.b")])
    assert clverify("report", "run").returncode == 0
    save(tmp_path / "run", [header(1), case("a.b", "fail"), case("a.b")])
    assert_refused(clverify, ["run"], "line 3: the case a.b is doubled")


def test_a_run_that_stopped_at_a_failure_is_a_failure(clverify):
    plan = ("conversion.int_sat_*float", "--level", "smoke", "--widths", "1", "--stop-at-failure")
    run = clverify.run(*plan, driver="oclgrind")
    assert len(run.cases) < run.header["case_count"]
    assert clverify("report", "results.jsonl").returncode == 1
