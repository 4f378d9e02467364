import os
import pty
import re
import resource
import shlex
import subprocess
from pathlib import Path

import pytest
from test_isolation import LONG_RUN, start

SMOKE = ("--level", "smoke")


@pytest.mark.parametrize(
    "arguments, status, verdicts",
    [
        ("int_float int_half", 0, ["skip", "pass"]),
        ("int_half half_int", 77, ["skip", "skip"]),
        ("int_float --build-only", 0, ["unjudged"]),
        ("int_float --build-options=-cl-nonsense", 2, ["error"]),
        ("int_sat_float int_sat_rtz_float", 1, ["fail", "fail"]),
        ("int_sat_float int_sat_rtz_float --stop-at-failure", 1, ["fail"]),
        ("int_sat_float --waive sat-nan", 0, ["pass"]),
        ("int_sat_float --waive beyond-cts", 0, ["pass"]),
    ],
)
def test_exit_statuses(clverify, arguments, status, verdicts):
    done = clverify.run(*arguments.split(), *SMOKE, driver="rusticl")
    assert done.returncode == status
    assert [case["verdict"] for case in done.cases.values()] == verdicts
    assert re.search(r"^\d cases?: \d passed, \d failed, \d skipped", done.stdout, re.MULTILINE)


def test_a_failure_tells_all_and_its_command_replays_it(clverify):
    options = ("--widths", "4", "--build-options", "-DA='b' -DC")
    done = clverify.run("int_sat_float", *SMOKE, *options, driver="rusticl")
    for line in (
        r"rule +sat-nan: a saturated conversion of NaN must give 0 \(width 4\)",
        r"call +convert_int4_sat\(x\)",
        r"input +float x = 0x7fc00000 \(nan\) in lane 2",
        r"expected +0x00000000 \(0\)",
        r"got +0x80000000 \(-2147483648\)",
    ):
        assert re.search(line, done.stdout)
    first = done.cases["int_sat_float"]["mismatches"][0]
    assert f"replay    {first['replay']}\n" in done.stdout
    command = first["replay"] + " --results again.jsonl"
    environment = clverify.environment("rusticl")
    assert subprocess.run(command, shell=True, env=environment, cwd=clverify.folder).returncode == 1
    header, *_, again = clverify.records("again.jsonl")
    assert header["options"]["build-options"] == options[-1]
    assert again["mismatches"][0] | {"index": 0} == first | {"index": 0}


def test_the_results_file(clverify):
    arguments = ("int_sat_float", "--level", "quick", "--seed", "0x10", "--samples", "1000")
    done = clverify.run(*arguments, "--label", b'caf\xe9 "1"', driver="rusticl")
    header, case = done.header, done.cases["int_sat_float"]
    assert (header["format"], header["seed"], header["label"]) == (1, 16, 'caf? "1"')
    assert header["options"]["level"] == "quick" and "llvmpipe" in header["device"]
    assert header["driver_version"] and header["version"] and "case" not in header
    assert (case["verdict"], case["inputs"], case["exhaustive"]) == ("fail", 1000, False)
    assert case["mismatch_count"] == sum(breach["count"] for breach in case["breaches"]) > 0
    wanted = {
        "rule": "sat-nan",
        "width": 2,
        "lane": 0,
        "variant": "plain",
        "input": ["0x7fc00000"],
        "vector": [["0x7fc00000", "0xffc00000"]],
        "expected": ["0x00000000"],
        "got": ["0x80000000"],
    }
    assert wanted.items() <= case["mismatches"][4].items()
    assert clverify.run(*arguments, "--threads", "1").header["plan"] == header["plan"]
    assert clverify.run(*arguments, "--seed", "17").header["plan"] != header["plan"]


def test_a_random_seed_is_printed(clverify):
    first, second = (clverify.run("capabilities", "--seed", "random") for _ in range(2))
    assert first.header["seed"] != second.header["seed"]
    assert f"seed {first.header['seed']}\n" in first.stdout


def test_an_earlier_results_file_is_kept(clverify):
    for label in "abc":
        done = clverify("run", "capabilities", "--results", "r", "--label", label)
    assert "kept as" in done.stderr
    assert [clverify.records(name)[0]["label"] for name in ("r.1", "r.2", "r")] == list("abc")


def test_a_live_runs_results_file_is_left_alone(clverify):
    first = start(clverify, *LONG_RUN)
    second = clverify("run", "capabilities", "--results", "results.jsonl")
    first.terminate()
    first.communicate()
    assert second.returncode == 2 and "another run is writing" in second.stderr
    assert set(os.listdir(clverify.folder)) - {"held"} == {"results.jsonl"}
    assert clverify.records()[1]["case"] == "conversion.int_rte_float"


def test_a_full_disk_leaves_whole_lines(clverify):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    done = clverify.run("half_*", "--workers", "1", preexec_fn=limit_files)
    assert done.returncode == 2 and "cannot write the results file" in done.stderr
    assert 0 < len(done.cases) < 55
    done = clverify("run", "capabilities", "--results", "/dev/full")
    assert done.returncode == 2 and "No space left" in done.stderr
    with open("/dev/full", "w") as full:
        assert clverify("list", stdout=full).returncode == 2


def test_timing(clverify):
    done = clverify.run("int_float", "--timing", "--samples", "64K", "--widths", "1, 16")
    assert [timing["width"] for timing in done.cases["int_float"]["timings"]] == [1, 16]
    assert re.search(r"width 16 +best \S+ ns, \S+ clocks; mean \S+ ns", done.stdout)


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(clverify):
    arguments = ("run", "int_float", "--widths", "16", "--level", "exhaustive", "--samples", "2^28")
    assert not re.search("[\r\033]", clverify(*arguments).stdout)
    screen, terminal = pty.openpty()
    assert clverify(*arguments, stdout=terminal, env={"TERM": "xterm"}).returncode == 0
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        text = b""
        while b"1 passed" not in text:
            text += shown.read(4096)
    assert re.search(rb"\r\x1b\[K\[[#.]+\] +\d+%  \S+ inputs/s  \d+:\d\d left  running", text)


def test_memory_does_not_grow_with_the_level(clverify):
    def peak_mib(*arguments):
        command = [clverify.path, "run", "long_double", "--widths", "8", *arguments]
        process = subprocess.Popen(command, env=clverify.environment())
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0
        return usage.ru_maxrss / 1024

    if os.environ.get("CLVERIFY_SANITIZE"):
        pytest.skip("a sanitizer holds on to freed memory")
    long_run = ("--level", "exhaustive", "--samples", "2^28", "--threads", "64")
    peak_mib(*long_run)  # fills the driver's cache, so that its compiler is not counted
    assert peak_mib(*long_run) < 256


def test_a_driver_that_is_not_registered(clverify):
    library = Path(clverify.environment("rusticl")["OCL_ICD_VENDORS"]).read_text().strip()
    chosen = ("--opencl-library", library)
    unregistered = {"OCL_ICD_VENDORS": str(clverify.folder), "CL_DEVICE_TYPE": "cpu"}
    assert "rusticl" in clverify("devices", *chosen, env=unregistered).stdout
    done = clverify.run("int_sat_float", *SMOKE, "--widths", "1", *chosen, env=unregistered)
    replay = done.cases["int_sat_float"]["mismatches"][0]["replay"]
    again = clverify(*shlex.split(replay)[1:], env=unregistered)
    assert again.returncode == 1 and "rusticl" in again.stdout
