"""A case that takes the machine down, which then keeps only what was synced."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

RUN = ("run", "int_rt?_float", "--level", "smoke", "--widths", "1", "--results", "results.jsonl")


def verdicts(clverify):
    return {case["case"].split("_")[1]: case["verdict"] for case in clverify.records()[1:]}


@pytest.fixture
def boot(clverify):
    """Resumes the run, and gives whether it ended without a power cut."""
    library = clverify.folder / "power_cut.so"
    source = Path(__file__).with_name("power_cut.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", library, "-lOpenCL"], check=True)

    def boot(*arguments, **trigger):
        env = trigger | {"LD_PRELOAD": str(library)}
        done = clverify(
            *RUN, "--resume", *arguments, driver="rusticl", env=env, start_new_session=True
        )
        synced = (clverify.folder / "synced").read_text().split()
        os.truncate(clverify.folder / "results.jsonl", int(synced[-1]))
        assert done.returncode in (1, -signal.SIGKILL), done.stderr
        return done.returncode == 1

    return boot


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_the_second_time_makes_it_a_crash(clverify, boot, mode):
    arguments = ("--batch-size", "2", *mode)
    for _ in range(2):
        assert not boot(*arguments, DOWN_AT_LAUNCH="convert_int_rtn")
        assert verdicts(clverify) == {"rte": "pass", "rtp": "pass"}
    assert boot(*arguments, DOWN_AT_LAUNCH="convert_int_rtn")
    assert verdicts(clverify) == {"rte": "pass", "rtp": "pass", "rtn": "crash", "rtz": "pass"}
    assert "went down twice" in clverify.records()[3]["message"]


def test_a_case_that_is_being_built_gets_the_blame(clverify, boot):
    survived = [boot(DOWN_AT_BUILD="convert_int_rtn") for _ in range(4)]
    assert survived == [False, False, False, True]
    assert verdicts(clverify) == {"rte": "pass", "rtp": "pass", "rtn": "crash", "rtz": "pass"}


def test_a_row_of_skips_costs_no_sync_each(clverify, boot):
    assert boot("conversion.half_*", "int_sat_float")
    assert len(clverify.records()) > 55 > 3 * len((clverify.folder / "synced").read_text().split())


def test_a_signal_that_reaches_the_worker_first_is_no_crash(clverify):
    arguments = ("int_float", "--level", "exhaustive", "--batch-size", "1")
    process = subprocess.Popen(
        [clverify.path, "run", *arguments, "--results", "results.jsonl"],
        env=clverify.environment(**clverify.holding("launch")),
        cwd=clverify.folder,
        stdout=subprocess.PIPE,
    )
    worker = clverify.held(process)
    process.send_signal(signal.SIGSTOP)  # so that it finds the worker gone, however slow the host
    os.kill(worker, signal.SIGTERM)
    while Path(f"/proc/{worker}/fd/1").exists():
        time.sleep(0.01)
    process.terminate()
    process.send_signal(signal.SIGCONT)
    process.communicate()
    assert [case["verdict"] for case in clverify.records()[1:]] == ["cancelled"]
