"""clverify diff."""

import json
import re

import pytest
from results_files import HOSTILE, Page, accuracy, case, header, save, save_run

NAME = "math.sin_float"
PASS, SKIP, CRASH = case(NAME), case(NAME, "skip"), case(NAME, "crash")
ULP = case(NAME, "fail", ("ulp", 1))
WIDER = case(NAME, "fail", ("ulp", 1), ("ulp", 2), ("ulp", 4), ("signed-zero", 1))
WAIVED = case(NAME, breaches=[{"rule": "ulp", "width": 1, "count": 0, "waived": 3}])


def measured(positive, negative=()):
    return case(NAME, accuracy=accuracy(4, positive, negative))


def sections(output):
    return dict(re.findall(r"^(\w.*) \(\d+\):\n((?:  .*\n)+)", output, re.MULTILINE))


def test_two_real_runs(clverify, tmp_path):
    plan = ("int_rte_float", "int_char", "--level", "smoke", "--widths", "1")
    clverify("run", *plan, "--results", "good")
    clverify("run", *plan, "--results", "bad", env=clverify.planted("ties-go-away"))
    broke, mended = clverify("diff", "good", "bad"), clverify("diff", "bad", "good")
    assert (broke.returncode, list(sections(broke.stdout))) == (1, ["Broke"])
    assert (
        "clverify run conversion.int_rte_float" in broke.stdout and "int_char" not in broke.stdout
    )
    assert (mended.returncode, list(sections(mended.stdout))) == (0, ["Mended"])
    same = clverify("diff", "bad", "bad")
    assert same.returncode == 0 and same.stdout.endswith("2 cases: no change\n")


@pytest.mark.parametrize(
    "old, new, status, section, words",
    [
        (PASS, ULP, 1, "Broke", "pass -> fail; ulp at width 1"),
        (SKIP, CRASH, 1, "Broke", "skip -> crash"),
        (None, ULP, 1, "Broke", "absent -> fail"),
        (ULP, CRASH, 1, "Fails in a new way", "fail -> crash"),
        (ULP, WIDER, 1, "Fails in a new way", "ulp at width 2, 4; signed-zero at width 1"),
        (PASS, SKIP, 1, "Now skipped", "pass -> skip"),
        (ULP, SKIP, 1, "Now skipped", "fail -> skip"),
        (ULP, case(NAME, "error"), 2, "Could not be checked", "fail -> error"),
        (CRASH, PASS, 0, "Mended", "crash -> pass"),
        (WIDER, ULP, 0, "Partly mended", "signed-zero at width 1"),
        (ULP, WAIVED, 0, "Other changes", "fail -> pass"),
        (SKIP, PASS, 0, "Other changes", "skip -> pass"),
        (None, PASS, 0, "Only in the new run", "pass"),
        (ULP, None, 0, "Only in the old run", "fail"),
        (
            measured([[0, 1]]),
            measured([[0, 2.5]]),
            0,
            "Accuracy moved",
            "worse: 1 -> 2.5 ULP, bound 4",
        ),
        (measured([[0, 3]]), measured([[0, 2]]), 0, "Accuracy moved", "better: 3 -> 2 ULP"),
        (
            measured([[0, 3]], [[-2, 1], [5, 0.5], [7, 1]]),
            measured([[0, 3]], [[5, 2], [6, 2], [7, 1.5]]),
            *(0, "Accuracy moved", "2 binades moved, most at -2^5: 0.5 -> 2"),
        ),
    ],
)
def test_each_kind_of_change(clverify, tmp_path, old, new, status, section, words):
    for name, record in (("old", old), ("new", new)):
        save_run(tmp_path / name, case("math.cos_float"), *filter(None, [record]))
    done = clverify("diff", "old", "new")
    assert (done.returncode, list(sections(done.stdout))) == (status, [section])
    assert NAME in sections(done.stdout)[section] and words in done.stdout


def test_what_is_no_change(clverify, tmp_path):
    save_run(tmp_path / "old", WIDER | {"accuracy": accuracy(4, [[0, 5.001]])})
    narrow = case(NAME, "fail", ("ulp", 1), ("signed-zero", 1), accuracy=accuracy(4, [[0, 5.002]]))
    save_run(tmp_path / "new", narrow, options={"widths": "1"}, plan="0x02")
    done = clverify("diff", "old", "new")
    assert done.returncode == 0 and not sections(done.stdout) and "plans differ" in done.stdout


def test_folders_of_shards(clverify, tmp_path):
    save_run(tmp_path / "old", PASS, case("math.cos_float"))
    (tmp_path / "new").mkdir()
    save_run(tmp_path / "new/1.jsonl", case("math.cos_float"), shard={"index": 1, "count": 2})
    done = clverify("diff", "old", "new")
    assert done.returncode == 2 and "shard 2/2 is missing" in done.stderr
    save_run(tmp_path / "new/2.jsonl", ULP, shard={"index": 2, "count": 2})
    assert clverify("diff", "old", "new").returncode == 1


def test_what_cannot_be_compared(clverify, tmp_path):
    save_run(tmp_path / "old", PASS)
    save_run(tmp_path / "other", case("math.cos_float"))
    save(tmp_path / "short", [header(2), PASS])
    for new, cause in [
        ("other", "no case in common"),
        ("short", "incomplete"),
        ("no", "cannot read"),
        ("--all", "no flag --all"),
        ("--json=-", "OLD and NEW"),
    ]:
        done = clverify("diff", "old", new)
        assert done.returncode == 2 and cause in done.stderr


def timed(best, mean=None, elements=10**8):
    timing = {"width": 4, "launches": 4, "elements": elements, "best_ns": best}
    return case("math.exp_float", timings=[timing | {"mean_ns": mean or best}])


@pytest.mark.parametrize(
    "old, new, limit, kind",
    [
        (timed(1), timed(100), None, "slower"),
        (timed(1), timed(100), "1.5", "too-slow"),
        (timed(1), timed(1.4), "50%", "slower"),
        (timed(2), timed(1), "1.5x", "faster"),
        (timed(1, 1.5), timed(1.6), "1", None),
        (timed(1, elements=288), timed(3, elements=288), "1", None),
        (case("a.b"), case("a.b", seconds=50), "2", "too-slow"),
        (case("a.b"), case("a.b", seconds=50, inputs=800), "2", None),
        (case("a.b"), case("a.b", seconds=3), "2", None),
    ],
)
def test_timings_that_moved_beyond_their_noise(clverify, tmp_path, old, new, limit, kind):
    save_run(tmp_path / "old", old)
    save_run(tmp_path / "new", new)
    done = clverify(
        "diff", "old", "new", "--json", "-", *(["--max-slowdown", limit] if limit else [])
    )
    found = json.loads(done.stdout)
    assert [change["kind"] for change in found["changes"]] == [kind] * bool(kind)
    assert done.returncode == found["exit_status"] == (kind == "too-slow")
    assert ("times" in done.stderr) == bool(kind)


def test_one_page_has_several_runs(clverify, tmp_path):
    verdicts = {"a": "pass", "b": "pass", "c": "crash"}
    for name, verdict in verdicts.items():
        cases = case("math.exp_float", verdict, message=HOSTILE), case("math.log_float")
        save_run(tmp_path / name, *cases, device=f"<b>{name}")
    assert clverify("diff", *verdicts, "--html", "page").returncode == 1
    page = Page((tmp_path / "page").read_text())
    assert all(f"<b>{name}" in page.text for name in verdicts) and "log_float" not in page.text
    assert "math.exp_floatpasspasscrash" in page.text
    assert [tag for tag, _ in page.elements].count("script") == 1
    assert "would overwrite" in clverify("diff", "a", "b", "--json", "a").stderr
    assert "give a ratio" in clverify("diff", "a", "b", "--max-slowdown", "0.5").stderr
