"""What `clverify report` writes, and where."""

import json
import os
import resource
import shlex
import subprocess

import pytest
from results_files import EVERY_REPORT, HOSTILE, Reports, accuracy, case, header, save, save_run

BAD, GOOD, ABSENT = (f"conversion.{n}" for n in ("int_sat_float", "int_char", "int_half"))
REAL = (BAD, GOOD, ABSENT, "--level", "smoke", "--widths", "1,4")


def test_a_real_run_reaches_every_format(clverify, tmp_path):
    run = clverify.run(*REAL, "--label", "nightly 7", driver="oclgrind")
    done = clverify("report", "results.jsonl", *EVERY_REPORT)
    assert done.returncode == run.returncode == 1
    assert "3 cases: 1 passed, 1 failed, 1 skipped" in done.stdout
    reports, failed = Reports(tmp_path), run.cases["int_sat_float"]
    replay = failed["mismatches"][0]["replay"]

    assert reports.cts["results"] == {BAD: "fail", GOOD: "pass", ABSENT: "skip"}
    assert [reports.outcome(n) for n in (BAD, GOOD, ABSENT)] == ["failure", None, "skipped"]
    assert "sat-nan" in reports.tests[BAD][0].get("message")
    assert replay in reports.tests[BAD][0].text and replay in reports.page.text
    assert "cl_khr_fp16" in reports.tests[ABSENT][0].get("message")
    row = next(row for row in reports.rows if row["case"] == BAD)
    assert (row["verdict"], row["rules"], row["replay"]) == ("fail", "sat-nan", replay)
    assert (row["device"], row["label"]) == (run.header["device"], "nightly 7")
    assert int(row["mismatch_count"]) == failed["mismatch_count"]
    assert int(row["inputs"]) == failed["inputs"]

    again = clverify.run(*shlex.split(reports.cts["args"]), driver="oclgrind")
    assert again.header["plan"] == run.header["plan"]
    assert replay in clverify("report", "results.jsonl").stdout


@pytest.mark.parametrize(
    "verdict, expectation, status, element, result",
    [
        ("pass", None, 0, None, "pass"),
        ("skip", None, 77, "skipped", "skip"),
        ("unjudged", None, 0, "skipped", "skip"),
        ("crash", None, 1, "failure", "fail"),
        ("timeout", None, 1, "failure", "fail"),
        ("error", None, 2, "error", "fail"),
        ("from-the-future", None, 2, "error", "fail"),
        ("pass", "expected", 0, None, "pass"),
        ("fail", "expected", 0, "skipped", "skip"),
        ("crash", "flake", 0, "skipped", "skip"),
        ("fail", "new-failure", 1, "failure", "fail"),
        ("fail", "from-the-future", 1, "failure", "fail"),
        ("pass", "unexpected-pass", 1, "failure", "fail"),
        ("skip", "unexpected-skip", 1, "failure", "fail"),
    ],
)
def test_each_outcome(clverify, tmp_path, verdict, expectation, status, element, result):
    more = {"expectation": expectation} if expectation else {}
    save_run(tmp_path / "run", case(GOOD, verdict, **more))
    assert clverify("report", "run", *EVERY_REPORT).returncode == status
    reports = Reports(tmp_path)
    assert (reports.outcome(GOOD), reports.cts["results"][GOOD]) == (element, result)
    assert (reports.rows[0]["verdict"], reports.rows[0]["expectation"]) == (
        verdict,
        expectation or "",
    )


def test_passes_without_contention_and_gross_errors_are_counted_apart(clverify, tmp_path):
    save_run(
        tmp_path / "run",
        case("atomic.raced", contended=True),
        case("atomic.calm", contended=False),
        case("math.native", "unjudged"),
        case("math.wild", "unjudged", gross_error=True, message="it gave 42"),
    )
    done = clverify("report", "run", *EVERY_REPORT)
    assert "1 passed, 1 passed without contention" in done.stdout
    assert "Gross:  math.wild\n" in done.stdout and "(1 with a gross error)" in done.stdout
    reports = Reports(tmp_path)
    counts = [
        (suite.get("name"), item.get("name"))
        for suite in reports.junit
        for item in suite.iter("property")
        if item.get("value") == "1"
    ]
    assert sorted(counts) == [("atomic", "passed_without_contention"), ("math", "gross_errors")]
    assert "it gave 42" in reports.tests["math.wild"][0].get("message")
    assert "without contention" in reports.page.text and "it gave 42" in reports.page.text


def test_an_input_in_a_folder_is_not_overwritten(clverify, tmp_path):
    (tmp_path / "runs").mkdir()
    lines = "".join(json.dumps(r, sort_keys=True) + "\n" for r in (header(1), case(GOOD)))
    (tmp_path / "runs/a.jsonl").write_text(lines)
    done = clverify("report", "runs", "--csv", "runs/a.jsonl")
    assert done.returncode == 2 and "would overwrite" in done.stderr
    assert (tmp_path / "runs/a.jsonl").read_text() == lines


def test_no_escape_code_reaches_the_terminal(clverify, tmp_path):
    code = "\033[31m\a\x9b2J"
    failure = case(BAD, "fail", ("build", 1), message=code, notes=[code])
    failure["mismatches"][0] |= {"detail": code, "call": code}
    save_run(tmp_path / "new", failure, case(GOOD + code, "crash"), device=code, label=code)
    save_run(tmp_path / "old", case(BAD))
    for command in (["report", "new"], ["diff", "old", "new"]):
        done = clverify(*command)
        assert "[31m" in done.stdout and not set("\033\a\x9b") & set(done.stdout + done.stderr)


def test_a_baseline_is_applied_afterwards(clverify, tmp_path):
    def report(*flags):
        status = clverify("report", "run", *flags, *EVERY_REPORT).returncode
        return status, [row["expectation"] for row in Reports(tmp_path).rows]

    cases = case(GOOD), case(BAD, "fail", ("sat-nan", 1))
    save_run(tmp_path / "run", *cases, options={"widths": "1"})
    assert report("--write-baseline", "made") == (1, ["", ""])
    assert report("--baseline", "made") == (0, ["expected", "expected"])
    (tmp_path / "wider").write_text(f"{BAD},Fail,sat-nan,1 4\n")
    assert report("--baseline", "wider") == (0, ["expected", "expected"])
    (tmp_path / "other").write_text(f"{GOOD},Fail,value,1\n{BAD},Fail,value\n")
    assert report("--baseline", "other") == (1, ["unexpected-pass", "new-failure"])
    (tmp_path / "flakes").write_text("sat_float\n")
    assert report("--flakes", "flakes") == (0, ["", "flake"])

    save_run(tmp_path / "run", cases[0] | {"expectation": "unexpected-pass"}, cases[1])
    assert report("--flakes", "flakes") == (1, ["unexpected-pass", "flake"])
    done = clverify("report", "run", "--baseline", "nowhere")
    assert done.returncode == 2 and "nowhere" in done.stderr


def test_a_stopped_run_gives_no_baseline(clverify, tmp_path):
    stopped = header(2, options={"stop-at-failure": True})
    save(tmp_path / "run", [stopped, case(BAD, "fail", ("sat-nan", 1))])
    assert clverify("report", "run").returncode == 1
    done = clverify("report", "run", "--write-baseline", "made")
    assert done.returncode == 2 and "did not finish" in done.stderr
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "rule, status, outcome", [("sat-nan", 2, "error"), ("api-error", 0, "skipped")]
)
def test_a_known_failure_that_was_cut_short(clverify, tmp_path, rule, status, outcome):
    save_run(tmp_path / "run", case(BAD, "fail", (rule, 1), lower_bound=True))
    (tmp_path / "known").write_text(f"{BAD},Fail,{rule}\n")
    done = clverify("report", "run", "--baseline", "known", *EVERY_REPORT)
    assert (done.returncode, Reports(tmp_path).outcome(BAD)) == (status, outcome)
    assert ("1 cut short" in done.stdout) == bool(status)


def test_an_infinite_error_is_shown_as_such(clverify, tmp_path):
    measured = accuracy(4, [[0, 8.9e307]])
    save_run(tmp_path / "run", case("math.sin_float", "fail", ("ulp", 1), accuracy=measured))
    assert "worst inf ULP of 4 allowed" in clverify("report", "run").stdout


def test_accuracy_reaches_the_csv(clverify, tmp_path):
    sine = case("math.sin_float", accuracy=accuracy(4, [[0, 1.25]]))
    native = case("math.native_sin_float", "unjudged", accuracy=accuracy(None, [[0, 8.9e307]]))
    save_run(tmp_path / "run", sine, native)
    clverify("report", "run", *EVERY_REPORT)
    rows = {
        r["case"]: (r["worst_ulp"], r["bound_ulp"], r["worst_input"])
        for r in Reports(tmp_path).rows
    }
    assert rows[sine["case"]] == ("1.25", "4", "0x40000000")
    assert rows[native["case"]] == ("inf", "", "0x40000000")


def test_hostile_text_stays_text(clverify, tmp_path):
    failed = case(f"{HOSTILE}.{HOSTILE}", "fail", (HOSTILE, 1), message=HOSTILE, notes=[HOSTILE])
    failed["mismatches"][0] |= {"detail": HOSTILE + "\x01\x1b[2J\uffff", "replay": HOSTILE}
    failed["outcomes"] = [{"name": HOSTILE, "variant": HOSTILE, "count": 1, "forbidden": True}]
    failed["accuracy"] = accuracy(1, [[0, 2]]) | {"input": [HOSTILE]}
    texts = dict.fromkeys(("device", "platform", "driver_version", "label", "started"), HOSTILE)
    save_run(tmp_path / "run", failed, **texts | {"version": "\x1b[2J\x0b\ufffe"})
    done = clverify("report", "run", *EVERY_REPORT)
    reports = Reports(tmp_path)

    properties = {p.get("name"): p.get("value") for p in reports.junit.iter("property")}
    assert properties["device"] == properties["label"] == HOSTILE
    assert list(reports.cts["results"]) == [failed["case"]]
    for column in (
        "rules",
        "message",
        "replay",
        "device",
        "driver_version",
        "label",
        "worst_input",
    ):
        assert reports.rows[0][column] == "'" + HOSTILE
    assert [tag for tag, _ in reports.page.elements].count("script") == 1
    assert reports.page.text.count(HOSTILE) >= 12
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", " =", "\n@"])
def test_no_cell_is_a_formula(clverify, tmp_path, start):
    save_run(tmp_path / "run", case(GOOD), label=start + "1")
    clverify("report", "run", *EVERY_REPORT)
    assert Reports(tmp_path).rows[0]["label"] == f"'{start}1"


def test_a_reported_replay_keeps_the_users_text_from_the_shell(clverify, tmp_path):
    options = "-DX='$(touch${IFS}ran)<&>`touch${IFS}ran`;\"'"
    run = clverify.run(*REAL, "--build-options", options, driver="oclgrind")
    clverify("report", "results.jsonl", *EVERY_REPORT)
    replay = next(row["replay"] for row in Reports(tmp_path).rows if row["case"] == BAD)
    assert options in shlex.split(replay) and replay in Reports(tmp_path).page.text
    environment = clverify.environment("oclgrind")
    again = subprocess.run(replay, shell=True, env=environment, cwd=tmp_path, capture_output=True)
    assert again.returncode == run.returncode == 1 and not (tmp_path / "ran").exists()


def test_a_report_can_go_to_standard_output(clverify, tmp_path):
    save_run(tmp_path / "run", case(GOOD))
    done = clverify("report", "/dev/stdin", "--csv", "-", input=(tmp_path / "run").read_text())
    assert [line.split(",")[0] for line in done.stdout.splitlines()] == ["case", GOOD]
    assert "1 passed" in done.stderr and done.returncode == 0


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("", "needs a results file"),
        ("nowhere", "cannot read the results file nowhere"),
        ("empty-folder", "no file whose name ends in .jsonl"),
        ("run --pdf x", "no flag --pdf"),
        ("run --html", "--html needs the name of a file"),
        ("run --html --csv x", "--html needs the name of a file"),
        ("run --csv a --csv b", "--csv is given twice"),
        ("run --csv a --html a", "both name a"),
        ("run --csv ./run", "would overwrite ./run"),
        ("--junit other run", "other, which holds results"),
        ("run --html no/where.html", "cannot write no/where.html"),
        ("run --html /dev/full", "No space left"),
    ],
)
def test_bad_usage(clverify, tmp_path, arguments, cause):
    (tmp_path / "empty-folder").mkdir()
    for name in ("run", "other"):
        save_run(tmp_path / name, case(GOOD))
    before = (tmp_path / "run").read_text()
    done = clverify("report", *arguments.split())
    assert done.returncode == 2 and cause in done.stderr
    assert (tmp_path / "run").read_text() == (tmp_path / "other").read_text() == before


def test_a_report_that_does_not_fit_leaves_the_earlier_one(clverify, tmp_path):
    save_run(tmp_path / "run", case(GOOD))
    (tmp_path / "r.html").write_text("earlier")
    done = clverify(
        *("report", "run", "--html", "r.html"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 2 and "cannot write r.html" in done.stderr
    assert (tmp_path / "r.html").read_text() == "earlier"
    assert sorted(os.listdir(tmp_path)) == ["r.html", "run"]
