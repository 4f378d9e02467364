"""The results format: its committed sample, its documentation, and files that went wrong.

The samples in format-1/ came from real runs, and are never changed: every release must open them.
"""

import gzip
import json
import random
import re

import pytest
from conftest import ROOT
from results_files import EVERY_REPORT, HOSTILE, SAMPLE, Reports, case, header, load, save

SHARDS = sorted(SAMPLE.glob("*.jsonl"))
LATER_SAMPLES = sorted(SAMPLE.glob("release-1.1/*.jsonl"))
HEADER, CASE = (json.dumps(r, separators=(",", ":")) + "\n" for r in (header(1), case("a.b")))


def keys_in(value):
    if isinstance(value, dict):
        free_form = ("options", "driver_build")
        return set(value).union(*(keys_in(v) for k, v in value.items() if k not in free_form))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def sample_cases():
    return {r["case"]: r for shard in SHARDS for r in load(shard) if "case" in r}


def test_the_sample_opens(clverify, tmp_path):
    done = clverify("report", SAMPLE, *EVERY_REPORT)
    assert (done.returncode, done.stderr) == (1, "")
    rows, cases = Reports(tmp_path).rows, sample_cases()
    assert sorted(row["case"] for row in rows) == sorted(cases)
    for row in rows:
        record = cases[row["case"]]
        assert (row["verdict"], int(row["inputs"])) == (record["verdict"], record["inputs"])
        assert row["expectation"] == record.get("expectation", "")
        assert float(row["worst_ulp"] or 0) == record.get("accuracy", {}).get("worst_ulp", 0)
    assert clverify("diff", SAMPLE, SAMPLE).stdout.endswith("no change\n")


@pytest.mark.parametrize("sample", LATER_SAMPLES, ids=lambda path: path.stem)
def test_the_later_sample_opens(clverify, tmp_path, sample):
    done = clverify("report", sample, *EVERY_REPORT)
    assert (done.returncode, done.stderr) == (0, "")
    cases = [record["case"] for record in load(sample) if "case" in record]
    assert sorted(row["case"] for row in Reports(tmp_path).rows) == sorted(cases)


@pytest.mark.parametrize(
    "message, options, status",
    [
        ("the device lacks half (cl_khr_fp16)", {}, 1),
        ("half was left out", {"no-half": True}, 0),
        ("the device has no generic address space", {"cl-std": "1.2"}, 0),
        ("the device has no generic address space", {}, 1),
    ],
)
def test_a_skip_from_release_1_0_gets_its_cause(clverify, tmp_path, message, options, status):
    cases = case("conversion.int_char"), case("conversion.int_half", "skip", message=message)
    save(tmp_path / "run", [header(2, options=options), *cases])
    (tmp_path / "none").write_text("")
    assert clverify("report", "run", "--baseline", "none").returncode == status


def test_every_key_is_documented_and_in_the_sample(clverify):
    rows = re.findall(r"^\|.*", (ROOT / "docs/results.md").read_text(), re.MULTILINE)
    listed = {key for row in rows for key in re.findall(r"`(\w+)`", row.split("|")[1])}
    mentioned = {key for row in rows for key in re.findall(r"`(\w+)`", row)}
    in_sample = keys_in([load(path) for path in (*SHARDS, *LATER_SAMPLES)])
    clverify.run("int_sat_float", "--level", "smoke", "--timing", driver="oclgrind")
    assert keys_in(clverify.records()) | in_sample <= mentioned
    assert listed <= in_sample


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + HEADER + CASE,
        (HEADER + "\n" + CASE + " \n").replace("\n", "\r\n"),
        HEADER + CASE.rstrip(),
        HEADER + '{"news":[1]}\n' + CASE.replace("{", '{"more":{},', 1),
        HEADER + CASE + "\0" * 100,
    ],
    ids=["byte-order mark", "blank lines and CRLF", "no last newline", "new keys", "zeros after"],
)
def test_harmless_changes(clverify, tmp_path, content):
    (tmp_path / "run").write_bytes(content.encode())
    done = clverify("report", "run")
    assert (done.returncode, done.stderr) == (0, "") and "1 passed" in done.stdout


@pytest.mark.parametrize(
    "content, cause",
    [
        (HEADER.replace('"format":1', '"format":2'), "line 1: the file is in format 2"),
        ("conversion.int_float,Fail\n", "line 1: this is not a file from clverify run"),
        ("notes with no newline", "this is not a file from clverify run"),
        (CASE, "it gives no format"),
        ('{"format":1,"case_count":1}\n', 'no "plan"'),
        (HEADER.replace('"case_count":1', '"case_count":-1'), "is not a count"),
        (HEADER.replace("}", ',"shard":{"index":3,"count":2}}'), '"index" from 1'),
        (HEADER + "\n{oops\n" + CASE, "line 3: it is damaged"),
        (HEADER + "\0\0\0\n" + CASE, "line 2: it is damaged"),
        (HEADER + "[]\n", "line 2: it is damaged: it is not a JSON object"),
        (HEADER + '{"case":"a.b","verdict":"fail","verdict":"pass"}\n', "duplicate"),
        (HEADER + '{"case":"a.b"}\n', 'line 2: a.b has no "verdict"'),
        (HEADER + '{"case":7}\n', "is not a name"),
        (HEADER + '{"a":' + "[" * 10**5 + "\n", "depth"),
        (HEADER + CASE + HEADER, "line 3: here is a second header"),
        (gzip.compress(HEADER.encode()), "compressed"),
        ((HEADER + CASE).encode("utf-16"), "UTF-16"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_file_is_refused(clverify, tmp_path, content, cause):
    (tmp_path / "run").write_bytes(content if isinstance(content, bytes) else content.encode())
    done = clverify("report", "run", *EVERY_REPORT)
    assert done.returncode == 2 and cause in done.stderr
    assert not list(tmp_path.glob("r.*"))


def test_an_endless_line_is_refused(clverify):
    done = clverify("report", "/dev/zero")
    assert done.returncode == 2 and "longer than the limit of 256 MiB" in done.stderr


def test_a_cut_anywhere_keeps_the_whole_lines_and_never_passes(clverify, tmp_path):
    draw = random.Random(1)
    cases = [
        record | {"verdict": "pass", "expectation": "expected", "contended": True}
        for record in sample_cases().values()
    ]
    save(tmp_path / "whole", [header(len(cases)), *cases])
    content = (tmp_path / "whole").read_bytes()
    for length in draw.sample(range(content.index(b"\n") + 1, len(content) - 1), 25):
        (tmp_path / "cut").write_bytes(content[:length] + b"\0" * draw.choice([0, 0, 9]))
        done = clverify("report", "cut")
        whole = content[:length].count(b"\n") - 1
        assert done.returncode == 2 and "incomplete" in done.stderr
        assert f" {whole} passed" in done.stdout or content[length] == ord("\n")


def test_any_split_into_shards_gives_the_same_reports(clverify, tmp_path):
    draw, cases, reports = random.Random(2), list(sample_cases().values()), set()
    for count in (1, 2, 3, 7, 40):
        draw.shuffle(cases)
        for index in range(count):
            part = cases[index::count]
            shard = {"index": index + 1, "count": count}
            save(tmp_path / f"{count}-{index}", [header(len(part), shard=shard), *part])
        files = draw.sample([f"{count}-{index}" for index in range(count)], count)
        assert clverify("report", *files, *EVERY_REPORT).returncode == 1
        reports.add(tuple((tmp_path / f"r.{kind}").read_text() for kind in ("xml", "json", "csv")))
    assert len(reports) == 1


def spoiled(value, draw):
    oddities = [None, True, -1, 2**63 - 1, 1e308, -1e308, "", HOSTILE, "\x01\ufffe", [], {}, [[]]]
    if draw.random() < 0.08:
        return draw.choice(oddities)
    if isinstance(value, dict):
        return {key: spoiled(item, draw) for key, item in value.items()}
    return [spoiled(item, draw) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(12))
def test_values_of_any_kind_give_well_formed_reports(clverify, tmp_path, seed):
    draw = random.Random(seed)
    first = {key: spoiled(value, draw) for key, value in load(SHARDS[0])[0].items()}
    first = {
        key: value for key, value in first.items() if "shard" not in key and "count" not in key
    }
    cases = [
        {key: spoiled(value, draw) for key, value in record.items()}
        | {"case": name, "verdict": record["verdict"]}
        for name, record in sample_cases().items()
    ]
    save(tmp_path / "run", [first | header(len(cases)), *cases])
    for done in clverify("report", "run", *EVERY_REPORT), clverify("diff", SAMPLE, "run"):
        assert done.returncode in (0, 1) and done.stderr == ""
    reports = Reports(tmp_path)
    assert len(reports.rows) == len(cases)
    assert [tag for tag, _ in reports.page.elements].count("script") == 1
