"""--resume on files that were cut, cancelled, or made by another run."""

import fcntl
import shutil
import signal
from pathlib import Path

import pytest
from test_isolation import LONG_RUN, start

RUN = ("int_sat_rt[ez]_float", "int_float", "int_half", "--level", "smoke", "--widths", "1")


def resume(clverify, *arguments, **options):
    options.setdefault("driver", "rusticl")
    return clverify("run", *arguments, "--results", "results.jsonl", "--resume", **options)


def outcomes(clverify):
    return [record | {"seconds": 0} for record in clverify.records()[1:]]


@pytest.fixture
def finished(clverify):
    """The file of a whole run, which --resume began since there was none."""
    assert resume(clverify, *RUN).returncode == 1
    return clverify.folder / "results.jsonl"


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_a_file_cut_anywhere_is_finished(clverify, finished, mode):
    whole, wanted = finished.read_bytes(), outcomes(clverify)
    end = whole.index(b"\n", whole.index(b'{"case":"conversion.int_sat_rte_float"'))
    header_end = whole.index(b"\n") + 1
    for cut, tail in [
        (9, b""),
        (header_end, b""),
        (end - 9, b"\0" * 99),
        (end, b""),
        (end + 5, b""),
    ]:
        finished.write_bytes(whole[:cut] + tail)
        done = resume(clverify, *RUN, *mode)
        assert (done.returncode, outcomes(clverify)) == (1, wanted), cut
        assert "4 cases: 1 passed, 2 failed, 1 skipped" in done.stdout
        assert finished.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, cut + 1) + 1])
    assert [path.name for path in clverify.folder.iterdir()] == ["results.jsonl"]


def test_a_finished_run_is_left_as_it_is(clverify, finished):
    whole = finished.read_bytes()
    done = resume(clverify, *RUN, "--threads", "1", "--write-baseline", "known.csv")
    assert done.returncode == 1 and "resuming: 4 of the 4 cases" in done.stdout
    assert finished.read_bytes() == whole
    assert resume(clverify, *RUN, "--baseline", "known.csv").returncode == 0
    assert [case["expectation"] for case in outcomes(clverify)] == ["expected"] * 4


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--level quick", '--level was "smoke" and is now "quick"'),
        ("--seed 5", "the seed was 0 and is now 5"),
        ("--no-half", "--no-half was not given and is now given"),
        ("--label patched", 'the label was "" and is now "patched"'),
        ("int_char", "the number of cases was 4 and is now 5"),
        ("--shard 1/2", "the shard was not given and is now 1/2"),
    ],
)
def test_another_plan_is_refused(clverify, finished, arguments, cause):
    whole = finished.read_bytes()
    done = resume(clverify, *RUN, *arguments.split())
    assert (done.returncode, done.stdout, finished.read_bytes()) == (2, "", whole)
    assert "another plan" in done.stderr and cause in done.stderr


def test_another_device_or_version_is_refused(clverify, finished):
    whole = finished.read_text() + '{"torn'
    for driver, key, cause in [
        ("pocl", "started", 'another device: the device was "llvmpipe'),
        ("rusticl", "driver_version", 'another driver version: the driver version was "x'),
        ("rusticl", "version", "clverify's version was"),
    ]:
        edited = whole.replace(f'"{key}":"', f'"{key}":"x', 1)
        finished.write_text(edited)
        done = resume(clverify, *RUN, driver=driver)
        assert (done.returncode, finished.read_text()) == (2, edited)
        assert cause in done.stderr


def test_a_rebuilt_driver_is_refused(clverify):
    original = Path(clverify.environment("oclgrind")["OCL_ICD_VENDORS"])
    copy = Path(shutil.copy(original, clverify.folder))
    options = {"driver": "oclgrind", "env": {"OCL_ICD_VENDORS": str(copy)}}
    options["env"]["LD_LIBRARY_PATH"] = str(original.parent)
    assert resume(clverify, "capabilities", **options).returncode == 0
    copy.touch()
    assert resume(clverify, "capabilities", **options).returncode == 0
    copy.write_bytes(original.read_bytes() + b"rebuilt")
    done = resume(clverify, "capabilities", **options)
    assert done.returncode == 2 and f"another build of the driver: {copy.name}" in done.stderr


def test_a_case_that_could_not_be_checked_runs_again(clverify):
    arguments = ("int_rtn_int", "--level", "smoke", "--batch-size", "1", "--threads", "1")
    starved = clverify.planted("launch-out-of-resources")
    assert resume(clverify, *arguments, driver="pocl", env=starved).returncode == 2
    assert [case["verdict"] for case in outcomes(clverify)] == ["error"]
    assert resume(clverify, *arguments, driver="pocl").returncode == 0
    assert [case["verdict"] for case in outcomes(clverify)] == ["pass"]


def test_a_damaged_file_is_refused(clverify, finished):
    header, *lines = finished.read_text().splitlines(True)
    case = next(line for line in lines if line.startswith('{"case"'))
    for text, cause in [
        ("my notes", "line 1"),
        (header + "{oops\n" + case, "line 2"),
        (header + case + case, "line 3 has a result already"),
        (header + case.replace("int_half", "int_char"), "line 2 is not in the plan"),
    ]:
        finished.write_text(text)
        done = resume(clverify, *RUN)
        assert (done.returncode, finished.read_text()) == (2, text)
        assert cause in done.stderr


def test_a_file_in_use_is_refused(clverify, finished):
    with finished.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        done = resume(clverify, *RUN)
    assert done.returncode == 2 and "another run is writing" in done.stderr


def test_a_random_seed_is_taken_from_the_file(clverify):
    first, second = (resume(clverify, "capabilities", "--seed", "random") for _ in range(2))
    assert second.returncode == 0
    assert first.stdout.splitlines()[1] == second.stdout.splitlines()[1]


def test_a_cancelled_case_is_unfinished_and_not_to_blame(clverify):
    for _ in range(3):
        process = start(clverify, *LONG_RUN, "--resume")
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=60)
        assert [case["verdict"] for case in outcomes(clverify)] == ["cancelled"]


def test_results_that_wait_for_a_suspect_are_not_lost(clverify):
    arguments = ("int_rt[ep]_float", "int_float", "--level", "smoke", "--widths", "1")
    resume(clverify, *arguments, driver="pocl", env=clverify.planted("compiler-abort"))
    path = clverify.folder / "results.jsonl"
    waited, text = clverify.records()[2], path.read_text()
    path.write_text(text[: text.index('{"case"')])
    done = resume(clverify, *arguments, driver="pocl")
    assert done.returncode == 0 and "resuming: 1 of the 3 cases" in done.stdout
    assert clverify.records()[1] == waited and len(outcomes(clverify)) == 3
