"""clverify fuzz. Oclgrind is the fastest driver, and has few faults unless it optimises."""

import re
import signal
import subprocess

import pytest
from conftest import await_no_process

SOUND = ("--seed", "1", "--threads", "2", "--build-options=-cl-opt-disable")


def fuzz(clverify, *arguments, fault="", driver="oclgrind"):
    temporary = clverify.folder / "temporary"
    temporary.mkdir(exist_ok=True)
    variables = (clverify.planted(fault) if fault else {}) | {"TMPDIR": str(temporary)}
    done = clverify("fuzz", *arguments, "--results", "results.jsonl", driver=driver, env=variables)
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    assert list(temporary.iterdir()) == []
    done.header, *done.findings = clverify.records()
    return done


def reproduce(clverify, finding, driver, fault=""):
    source = finding["mismatches"][0]["reproducer"]
    command = ["cc", "-std=c99", "-Wall", "-Werror", source, "-o", "reproducer", "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    variables = clverify.environment(driver, **(clverify.planted(fault) if fault else {}))
    return subprocess.run(
        [clverify.folder / "reproducer"], env=variables, stdout=subprocess.PIPE, text=True
    )


def kernel_of(finding):
    return finding["mismatches"][0]["attachments"]["kernel"]


def test_a_sound_driver_has_no_findings(clverify):
    done = fuzz(clverify, "barrier", "random.group", *SOUND, "--samples", "40", "--junit", "j.xml")
    assert (done.returncode, done.findings, done.stderr) == (0, [], "")
    assert "kernels: 40, failed: 0, findings: 0" in done.stdout
    assert re.search(r"\d+% of the statements ran, and \d+% of the stores", done.stdout)
    assert 'failures="0"' in (clverify.folder / "j.xml").read_text()


def test_a_wrong_value_is_reduced_and_reported_once(clverify):
    flags = ("--samples", "12", "--reproducers", "found", "--without", "helpers")
    done = fuzz(
        clverify, "group", *SOUND, *flags, "--html", "page.html", fault="atomic-sum-does-not-carry"
    )
    assert done.returncode == 1 and len(done.findings) == len(
        list(clverify.folder.glob("found/*.c"))
    )
    counts = [int(finding["notes"][-1].split()[-1]) for finding in done.findings]
    assert max(counts) > 1
    for finding in done.findings:
        assert "atomic_add(" in kernel_of(finding) and kernel_of(finding).count("\n") <= 12
    assert reproduce(clverify, done.findings[0], "oclgrind").returncode == 0
    assert clverify("report", "results.jsonl").returncode == 1
    assert "atomic_add(" in (clverify.folder / "page.html").read_text()


def test_crashes_in_one_place_are_one_finding(clverify):
    cases = ("random.aggregate_1", "random.aggregate_6", "random.aggregate_7")
    done = fuzz(clverify, *cases, "--threads", "1", "--reproducers", ".", driver="rusticl")
    assert done.returncode == 1 and "failed: 3" in done.stdout
    assert 0 < len(done.findings) < 3 and done.stderr == ""
    finding = done.findings[0]
    assert (finding["verdict"], finding["signal"]) == ("crash", "SIGSEGV")
    assert "libRusticlOpenCL" in "".join(finding["frames"])
    crashed = reproduce(clverify, finding, "rusticl")
    assert crashed.returncode == 1 and "died of signal 11" in crashed.stdout
    assert reproduce(clverify, finding, "oclgrind").returncode == 0
    absent = subprocess.run([clverify.folder / "reproducer", "no such"], env=clverify.environment())
    assert absent.returncode == 2


def test_a_hang_is_a_finding(clverify, full_check):
    if not full_check:
        pytest.skip("each step of its reduction waits; scripts/full-check runs it")
    done = fuzz(clverify, "random.control_10", *SOUND, "--timeout", "2", fault="loop-never-ends")
    (finding,) = done.findings
    assert finding["verdict"] == "timeout" and "for (" in kernel_of(finding)


def test_ctrl_c_keeps_what_was_found(clverify):
    command = [clverify.path, "fuzz", "group", *SOUND, "--reproducers=.", "--results=results.jsonl"]
    variables = clverify.environment("oclgrind", **clverify.planted("atomic-sum-does-not-carry"))
    with subprocess.Popen(
        command,
        cwd=clverify.folder,
        env=variables,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        next(line for line in process.stdout if line.startswith("fail"))
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    await_no_process(process.pid)
    header, *findings = clverify.records()
    assert process.returncode == 1 and f"findings: {len(findings)}" in rest
    assert header["case_count"] == len(findings) == len(list(clverify.folder.glob("*.c")))


def test_each_run_draws_a_seed_and_ends_in_time(clverify):
    runs = [fuzz(clverify, "--time", "0.01s") for _ in range(2)]
    assert runs[0].header["seed"] != runs[1].header["seed"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("fuzz --time 0", "such as 90, 90s, 2m or 1h"),
        ("fuzz --time 10d", "such as 90, 90s, 2m or 1h"),
        ("fuzz --time 1e3", "such as 90, 90s, 2m or 1h"),
        ("fuzz --without vector", 'no feature "vector"'),
        ("fuzz math", "no case of the family random"),
        ("fuzz barrier --without barriers", "every feature of its mode is left out"),
        ("fuzz --in-process", "needs an isolated context"),
        ("fuzz --resume", "--resume has no use in fuzzing"),
        ("fuzz --digests kept", "--digests has no use in fuzzing"),
        ("run random --without for,swich", 'no feature "swich"'),
    ],
)
def test_bad_usage_names_its_cause(clverify, arguments, cause):
    done = clverify(*arguments.split(), driver="oclgrind")
    assert done.returncode == 2 and cause in done.stderr
