"""Crashes, hangs, Ctrl-C and resuming."""

import signal
import time

import pytest
from wine import FULL_CHECK, in_full_check, unzipped, windows

STRUCK = "conversion.uchar_int"
CASES = ("device.callbacks", STRUCK, "relational.isnan_float", "--level", "smoke", "--widths", "1")
ENDS = {
    "fault": "died of EXCEPTION_ACCESS_VIOLATION",
    "overflow": "died of EXCEPTION_STACK_OVERFLOW",
    "exit": "exited with status 0",
}


def verdicts(cases):
    return [case["verdict"] for case in cases.values()]


@pytest.mark.parametrize("mishap", ENDS if FULL_CHECK else ["fault"])
def test_a_crash_costs_one_case(windows, mishap):
    cases = windows.run(*CASES, mishap=mishap, status=1)
    assert verdicts(cases) == ["pass", "crash", "pass"]
    assert ENDS[mishap] in cases[STRUCK]["message"]
    assert mishap == "exit" or cases[STRUCK]["frames"][0].startswith("layer.dll(+0x")


@in_full_check
def test_a_kernel_that_faults_is_a_crash(windows):
    (windows.folder / "à moi.cl").write_text(
        "float mine(float x) { return *(volatile __global float *)(ulong)(as_uint(x) & 8); }"
    )
    flags = ("--implementation", "à moi.cl:mine", "--level", "smoke", "--widths", "1")
    (case,) = windows.run("math.fabs_float", *flags, status=1).values()
    assert (case["verdict"], case["signal"]) == ("crash", "EXCEPTION_ACCESS_VIOLATION")


def test_a_hang_is_a_timeout(windows):
    seconds = 3
    while not (windows.folder / "held").exists():  # a slow host may not get that far in time
        flags = ("--timeout", str(seconds), "--results", "results.jsonl")
        process = windows.start(windows.program, "run", *CASES, *flags, mishap="hold")
        output = process.communicate()[0]
        assert "made no progress" in output, output
        seconds *= 2
    cases = windows.cases()
    assert (process.returncode, cases[STRUCK]["verdict"], len(cases)) == (1, "timeout", 3)


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
def test_a_run_that_is_stopped_leaves_no_worker_and_resumes(windows, end):
    arguments = (*CASES, "--results", "é 日.jsonl")
    process, _ = windows.start_held(*arguments)
    assert windows.workers()
    second = windows.call(windows.program, "run", *arguments, "--resume", status=2)
    assert "another run is writing é 日.jsonl" in second
    process.send_signal(end)  # Wine turns SIGINT into the console's Ctrl-C
    windows.finish(process, 2 if end == signal.SIGINT else -end)
    while windows.workers():
        time.sleep(0.01)
    first = windows.cases("é 日.jsonl")["device.callbacks"]
    windows.call(windows.program, "run", *arguments, "--resume")
    cases = windows.cases("é 日.jsonl")
    assert verdicts(cases) == ["pass"] * 3 and cases["device.callbacks"] == first


@in_full_check
def test_a_worker_that_is_killed_from_outside_is_not_the_drivers_crash(windows):
    process, worker = windows.start_held(*CASES, "--results", "results.jsonl")
    while process.poll() is None:  # each new worker is held in its turn
        windows.start("taskkill", "/f", "/pid", worker).communicate()
        while process.poll() is None and not (windows.folder / "held").exists():
            time.sleep(0.01)
        if process.poll() is None:
            worker = (windows.folder / "held").read_text()
            (windows.folder / "held").unlink()
    windows.finish(process, 2)
    assert verdicts(windows.cases()) == ["pass", "error", "pass"]
    assert "killed from outside" in windows.cases()[STRUCK]["message"]


@in_full_check
def test_workers_side_by_side_and_fuzzing(windows):
    cases = windows.run("relational.is*_float", "--level", "smoke", "--workers", "2")
    assert len(cases) > 10 and set(verdicts(cases)) == {"pass"}
    scratch = windows.folder / "tmp é"
    scratch.mkdir()
    command = ("cmd", "/c", "set TMP=tmp é&& clverify fuzz --time 5s")
    output = windows.start(*command).communicate()[0]
    assert " kernels" in output and "cannot" not in output and not list(scratch.iterdir()), output
