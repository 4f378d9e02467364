"""--write-baseline changes the lines that were wrong, and nothing else."""

import os
import re
import resource

import pytest
from test_baseline import FAULTY, LACKING, SOUND, run, write

EXTENT = r"inputs=288( sat-nan(@\d+)?=\d+)+ release=[\d.]+"


def corrected(clverify, earlier, *arguments, **options):
    write(clverify, "known.csv", earlier)
    run(clverify, None, *arguments, "--write-baseline", "known.csv", **options)
    return (clverify.folder / "known.csv").read_bytes().decode()


def test_a_written_baseline_is_met(clverify):
    cases = (FAULTY, SOUND, LACKING)
    text = corrected(clverify, "", *cases)
    assert re.sub(EXTENT, "EXTENT", text) == (
        "# Skip: the device lacks half (cl_khr_fp16)\nconversion.int_half,Skip\n\n"
        "# Fail: convert_TYPE: a saturated conversion of NaN must give 0, when x is NaN\n"
        "conversion.int_sat_float,Fail,sat-nan,1 4,EXTENT\n"
    )
    assert run(clverify, text, *cases, "--write-baseline", "known.csv").returncode == 0
    assert not (clverify.folder / "known.csv.1").exists()


def test_an_update_keeps_the_reasons_and_what_did_not_run(clverify):
    rest = "long_float,Crash\n# the end\nspec@a@b,Fail\n"
    earlier = f"# Bug 7\n{FAULTY},Fail,sat-nan,16 # wide\n{SOUND},Fail,value,4\n{rest}"
    text = corrected(clverify, earlier, FAULTY, SOUND)
    assert (clverify.folder / "known.csv.1").read_text() == earlier
    wanted = f"# Bug 7\n{FAULTY},Fail,sat-nan,1 4 16,EXTENT, # wide\n{rest}"
    assert re.sub(EXTENT, "EXTENT", text) == wanted


def test_a_spreadsheets_columns_and_line_ends_stay(clverify):
    start = f"Owner;Name;Status;Rule;Bug\r\nAl;{LACKING};skip;;7\r\n"
    text = corrected(clverify, f"{start}Bo;{FAULTY};Crash;;8\r\n", FAULTY, LACKING)
    assert re.sub(EXTENT, "EXTENT", text) == f"{start}Bo;{FAULTY};Fail;sat-nan 1 4 EXTENT;8\r\n"
    assert run(clverify, text, FAULTY, LACKING).returncode == 0


@pytest.mark.parametrize("arguments", [f"{SOUND} {LACKING}", f"{FAULTY} --samples 1", FAULTY])
def test_with_nothing_to_correct_a_shipped_file_stays_as_it_is(clverify, request, arguments):
    shipped = (request.config.rootpath / "baselines/rusticl.csv").read_text()
    assert corrected(clverify, shipped, *arguments.split()) == shipped


def test_a_full_disk_leaves_the_earlier_file(clverify):
    earlier = "# a reason\n" * 100
    write(clverify, "known.csv", earlier)
    done = clverify(
        *("run", LACKING, "--write-baseline", "known.csv"),
        driver="rusticl",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert done.returncode == 2 and "known.csv: File too large" in done.stderr
    assert os.listdir(clverify.folder) == ["known.csv"]
    assert (clverify.folder / "known.csv").read_text() == earlier


def test_a_file_that_is_no_baseline_is_not_replaced(clverify):
    done = clverify("run", SOUND, "--write-baseline", write(clverify, "notes", "my, own notes\n"))
    assert (done.returncode, done.stdout) == (2, "") and "notes, line 1" in done.stderr
    assert (clverify.folder / "notes").read_text() == "my, own notes\n"


def test_part_of_a_run_writes_no_baseline(clverify):
    done = run(clverify, None, "int_sat*_float", "--stop-at-failure", "--write-baseline", "new.csv")
    assert "did not finish" in done.stderr and not (clverify.folder / "new.csv").exists()
