"""A driver that crashes or hangs costs only the guilty case."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

CASES = ("int_rt?_float", "--level", "smoke", "--widths", "1,4")
LONG_RUN = ("int_rt?_float", "--level", "exhaustive", "--widths", "1", "--results", "results.jsonl")


def verdicts(done):
    return [case["verdict"] for case in done.cases.values()]


@pytest.mark.parametrize("batch_size", ["1", "2", "32"])
@pytest.mark.parametrize("fault", ["compiler-abort", "kernel-crash"])
def test_a_crash_is_pinned_on_its_case(clverify, fault, batch_size):
    done = clverify.run(*CASES, "--batch-size", batch_size, env=clverify.planted(fault))
    guilty = done.cases["int_rtp_float"]
    assert (done.returncode, verdicts(done)) == (1, ["pass", "crash", "pass", "pass"])
    assert guilty["signal"] == "SIGABRT" if fault == "compiler-abort" else guilty["signal"]
    assert guilty["signal"] in done.stdout and guilty["replay"] in done.stdout
    assert "3 passed, 0 failed, 0 skipped, 1 crashed" in done.stdout


def test_a_crash_in_a_later_batchs_build_spares_the_running_case(clverify):
    arguments = ("int_float", "int_rte_*", "int_rtp_float", "--samples", "2^22", "--widths", "4")
    done = clverify.run(*arguments, "--batch-size", "4", env=clverify.planted("compiler-abort"))
    assert [v for v in verdicts(done) if v != "skip"] == ["pass"] * 11 + ["crash"]


@pytest.mark.parametrize("fault", ["compiler-hang", "kernel-hang"])
def test_a_hang_times_out(clverify, fault):
    arguments = ("int_rt[ep]_float", "int_rtn_float", "--level", "smoke", "--widths", "1")
    done = clverify.run(*arguments, "--timeout", "8", env=clverify.planted(fault))
    assert (done.returncode, verdicts(done)) == (1, ["pass", "timeout", "pass"])
    assert "no progress for 8 s" in done.cases["int_rtp_float"]["message"]


def test_stopping_at_a_failure_stops_at_a_crash(clverify):
    done = clverify.run(*CASES, "--stop-at-failure", env=clverify.planted("kernel-crash"))
    assert (done.returncode, verdicts(done)) == (1, ["pass", "crash"])


def start(clverify, *arguments):
    """Returns once the first case is well under way."""
    process = subprocess.Popen(
        [clverify.path, "run", *arguments],
        env=clverify.environment(),
        cwd=clverify.folder,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    assert "driver" in process.stdout.readline()
    time.sleep(1)
    return process


def live_processes(session):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(stat.parent.name))
    return found


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_tidily(clverify, number, mode):
    process = start(clverify, *LONG_RUN, *mode)
    assert len(live_processes(process.pid)) >= (1 if mode else 2)
    process.send_signal(number)
    output = process.communicate(timeout=30)[0]
    assert process.returncode == 2 and "1 cancelled, 3 not run" in output
    assert [record.get("verdict") for record in clverify.records()] == [None, "cancelled"]
    assert live_processes(process.pid) == []


def test_a_worker_does_not_outlive_a_killed_supervisor(clverify):
    process = start(clverify, *LONG_RUN)
    process.kill()
    process.communicate(timeout=30)
    deadline = time.monotonic() + 10
    while live_processes(process.pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert live_processes(process.pid) == []


@pytest.mark.parametrize("waived", [False, True])
def test_what_does_not_crash_alone_is_batch_only(clverify, waived):
    waiver = ["--waive", "batch-only"] if waived else []
    process = start(clverify, *LONG_RUN[1:], "int_rte_float", "--samples", "2^31", *waiver)
    for worker in set(live_processes(process.pid)) - {process.pid}:
        os.kill(worker, signal.SIGKILL)
    process.communicate()
    case = clverify.records()[1]
    assert (process.returncode, case["verdict"]) == ((0, "pass") if waived else (1, "fail"))
    assert case["inputs"] == 2**31 and case["breaches"][0]["rule"] == "batch-only"
    assert "SIGKILL" in (case["notes"][0] if waived else case["mismatches"][0]["detail"])


def test_the_timeout_counts_only_time_without_progress(clverify):
    arguments = ("int_rte_float", "--level", "exhaustive", "--widths", "1", "--samples")
    clverify.run(*arguments, "2^24")  # fills the driver's cache, so that the limit can be short
    done = clverify.run(*arguments, "2^33", "--timeout", "3")
    assert verdicts(done) == ["pass"]
    assert done.cases["int_rte_float"]["exhaustive"]


def test_a_worker_changes_no_result(clverify):
    def results(*mode):
        done = clverify.run("int_sat_*", "--level", "smoke", *mode, driver="rusticl")
        return [case | {"seconds": 0} for case in done.cases.values()]

    assert results() == results("--in-process")
