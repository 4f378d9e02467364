"""A driver that crashes or hangs costs only the guilty case."""

import os
import pty
import re
import resource
import signal
import subprocess
import time

import pytest
from conftest import await_no_process, live_processes

CASES = ("int_rt?_float", "--level", "smoke", "--widths", "1,4")
LONG_RUN = ("int_rt?_float", "--level", "exhaustive", "--widths", "1", "--results", "results.jsonl")


ONE_CASE = ("int_rte_float", *CASES[1:], "--results", "results.jsonl")


def verdicts(done):
    return [case["verdict"] for case in done.cases.values()]


@pytest.mark.parametrize("batch_size", ["1", "2", "32"])
@pytest.mark.parametrize("fault", ["compiler-abort", "kernel-crash"])
def test_a_crash_is_pinned_on_its_case(clverify, fault, batch_size):
    done = clverify.run(*CASES, "--batch-size", batch_size, env=clverify.planted(fault))
    guilty = done.cases["int_rtp_float"]
    assert (done.returncode, verdicts(done)) == (1, ["pass", "crash", "pass", "pass"])
    assert guilty["signal"] == "SIGABRT" if fault == "compiler-abort" else guilty["signal"]
    assert guilty["signal"] in done.stdout and guilty["mismatches"][0]["replay"] in done.stdout
    assert "3 passed, 0 failed, 0 skipped, 1 crashed" in done.stdout


def test_a_crash_in_a_later_batchs_build_spares_the_running_case(clverify):
    arguments = ("int_float", "int_rte_*", "int_rtp_float", "--samples", "2^22", "--widths", "4")
    done = clverify.run(*arguments, "--batch-size", "4", env=clverify.planted("compiler-abort"))
    assert [v for v in verdicts(done) if v != "skip"] == ["pass"] * 11 + ["crash"]


@pytest.mark.parametrize(
    "fault, waits",
    [("compiler-hang", "8 s"), ("kernel-hang", "8 s, and for 5 s when the case ran alone")],
)
def test_a_hang_times_out(clverify, fault, waits):
    arguments = ("int_rt[ep]_float", "int_rtn_float", "--level", "smoke", "--widths", "1")
    done = clverify.run(*arguments, "--timeout", "8", env=clverify.planted(fault))
    assert (done.returncode, verdicts(done)) == (1, ["pass", "timeout", "pass"])
    assert done.cases["int_rtp_float"]["message"] == f"the driver made no progress for {waits}"


LITERALS = ("folding.conversion_int_rtp_float", "--level", "smoke", "--widths", "1")


def test_on_a_gpu_a_hang_on_literals_does_not_cost_the_default_timeout(clverify):
    variables = clverify.planted("kernel-hang") | {"CLVERIFY_POSE": "watchdog"}
    done = clverify.run(*LITERALS, env=variables)
    assert "no progress for 22 s, and for 5 s" in done.cases["conversion_int_rtp_float"]["message"]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_on_a_cpu_a_launch_of_literals_may_take_longer(clverify, workers):
    second_slice = ("c11.load_global_double", "--no-double")
    process = start(clverify, *LITERALS, *second_slice, "--workers", workers)
    time.sleep(25)
    clverify.release()
    assert "1 passed" in process.communicate()[0] and process.returncode == 0


def test_stopping_at_a_failure_stops_at_a_crash(clverify):
    done = clverify.run(*CASES, "--stop-at-failure", env=clverify.planted("kernel-crash"))
    assert (done.returncode, verdicts(done)) == (1, ["pass", "crash"])


def start(clverify, *arguments, stage="launch"):
    """Returns once the driver is held. `worker` is the process that has loaded it."""
    process = subprocess.Popen(
        [clverify.path, "run", *arguments],
        env=clverify.environment(**clverify.holding(stage)),
        cwd=clverify.folder,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    process.worker = clverify.held(process)
    return process


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_tidily(clverify, number, mode):
    process = start(clverify, *LONG_RUN, *mode)
    assert len(live_processes(process.pid)) >= (1 if mode else 2)
    process.send_signal(number)
    if mode:  # only a worker can be ended while its driver hangs
        clverify.release()
    output = process.communicate()[0]
    assert process.returncode == 2 and "1 cancelled, 3 not run" in output
    assert [record.get("verdict") for record in clverify.records()] == [None, "cancelled"]
    assert live_processes(process.pid) == []


@pytest.mark.parametrize("stage", ["open", "build", "launch", "close"])
def test_a_worker_does_not_outlive_a_killed_supervisor(clverify, stage):
    process = start(clverify, *ONE_CASE, stage=stage)
    process.kill()
    process.communicate()
    await_no_process(process.pid)
    assert process.worker not in live_processes(process.pid)


def signal_worker(process, number):
    os.kill(process.worker, number)


def test_a_crash_that_does_not_recur_is_still_a_crash(clverify):
    (clverify.folder / "known.csv").write_text("int_rte_float,Fail\n")
    process = start(clverify, *ONE_CASE, "--waive", "beyond-cts", "--baseline", "known.csv")
    signal_worker(process, signal.SIGVTALRM)  # the driver's compiler would catch a fault's own
    process.communicate()
    case = clverify.records()[1]
    assert (process.returncode, case["verdict"]) == (1, "crash") and case["signal"]
    assert case["expectation"] == "new-failure" and case["inputs"] > 0


@pytest.mark.parametrize("stage", ["build", "launch"])
def test_a_case_whose_worker_is_killed_runs_again(clverify, stage):
    process = start(clverify, *ONE_CASE, stage=stage)
    signal_worker(process, signal.SIGKILL)
    process.communicate()
    case = clverify.records()[1]
    undisturbed = clverify.run(*ONE_CASE[:-2]).cases["int_rte_float"]
    assert (process.returncode, case["verdict"]) == (0, "pass")
    assert case["inputs"] == undisturbed["inputs"]


def test_a_worker_killed_as_it_opens_is_started_again(clverify):
    process = start(clverify, *ONE_CASE, stage="open")
    signal_worker(process, signal.SIGKILL)
    assert "1 passed" in process.communicate()[0] and process.returncode == 0


def test_a_worker_killed_as_it_closes_is_no_crash(clverify):
    process = start(clverify, *ONE_CASE, stage="close")
    signal_worker(process, signal.SIGKILL)
    process.communicate()
    assert [case["verdict"] for case in clverify.records()[1:]] == ["pass"]


@pytest.mark.parametrize("stop", [signal_worker, lambda run, number: os.killpg(run.pid, number)])
def test_stopped_time_does_not_count(clverify, stop):
    clverify.run(*ONE_CASE[:-2])  # fills the cache
    process = start(clverify, *ONE_CASE, "--timeout", "8")
    stop(process, signal.SIGSTOP)
    time.sleep(10)
    clverify.release()
    stop(process, signal.SIGCONT)
    process.communicate()
    assert (process.returncode, clverify.records()[1]["verdict"]) == (0, "pass")


@pytest.mark.parametrize("mib", range(300, 1000, 50))
def test_a_shortage_of_memory_is_not_the_drivers_fault(clverify, mib):
    if os.environ.get("CLVERIFY_SANITIZE"):
        pytest.skip("a sanitizer needs terabytes of addresses")
    done = clverify(
        *("run", "int_rte_float", "--level", "smoke", "--widths", "1", "--timeout", "20"),
        env={"POCL_CACHE_DIR": str(clverify.folder)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20)),
    )
    assert done.returncode in (0, 2), done.stdout


@pytest.mark.parametrize("fault, verdict", [("close-aborts", "crash"), ("close-hangs", "timeout")])
def test_a_driver_that_cannot_close_fails_the_run(clverify, fault, verdict):
    arguments = ("int_rte_float", *CASES[1:], "--timeout", "8")
    done = clverify.run(*arguments, env=clverify.planted(fault))
    assert (done.returncode, verdicts(done)) == (1, ["pass", verdict])
    assert "while closing" in done.cases["close"]["message"]
    assert clverify("report", "results.jsonl").returncode == 1
    assert clverify("run", *arguments, "--results", "results.jsonl", "--resume").returncode != 0


def test_a_cancelled_case_counts_the_inputs_that_ran(clverify):
    screen, terminal = pty.openpty()
    command = [clverify.path, "run", *LONG_RUN]
    environment = clverify.environment(TERM="xterm")
    process = subprocess.Popen(command, env=environment, cwd=clverify.folder, stdout=terminal)
    text = b""
    while not re.search(rb"%  [1-9]\S* ?\w?inputs/s", text):
        text += os.read(screen, 4096)
    process.terminate()
    process.wait()
    assert clverify.records()[1]["verdict"] == "cancelled" and clverify.records()[1]["inputs"] > 0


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


@pytest.mark.parametrize("mode, later", [([], "pass"), (["--in-process"], "error")])
def test_a_lost_context_fails_only_the_case_that_lost_it(clverify, mode, later):
    cases = ("int_float", "isinf_float", "atomic_add_global_int", "--level", "smoke")
    done = clverify.run(*cases, *mode, env=clverify.planted("kernel-loses-context"))
    assert verdicts(done) == ["pass", "fail", later]
    assert "CL_INVALID_COMMAND_QUEUE" in done.cases["isinf_float"]["message"]
