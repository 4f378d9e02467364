"""The commands of the GitLab and GitHub examples, and the wrapper for git bisect."""

import subprocess
from pathlib import Path

import pytest
import yaml

RECIPES = Path(__file__).resolve().parent.parent.parent / "examples/ci"
SMALL = "int_sat_float int_float int_half --level smoke --widths 1 --baseline known.csv"


def gitlab():
    jobs = yaml.safe_load((RECIPES / "gitlab-ci.yml").read_text())
    assert jobs["clverify-report"]["needs"] == ["clverify"]
    return (
        jobs["clverify"]["script"],
        jobs["clverify-report"]["script"],
        "CI_NODE_INDEX",
        "CI_NODE_TOTAL",
    )


def github():
    jobs = yaml.safe_load((RECIPES / "github-workflow.yml").read_text())["jobs"]
    assert jobs["report"]["needs"] == "shard"
    shard = [step["run"] for step in jobs["shard"]["steps"] if "run" in step]
    # The first step only makes room for the download.
    report = [step["run"] for step in jobs["report"]["steps"][1:] if "run" in step]
    return shard, report, *jobs["shard"]["env"]


@pytest.mark.parametrize("recipe", [gitlab, github])
def test_the_report_gives_the_verdict(clverify, recipe):
    shard, report, index, count = recipe()

    def job(commands, **variables):
        env = clverify.environment("rusticl", CLVERIFY_ARGUMENTS=SMALL, **variables)
        script = ["bash", "-ec", "\n".join(commands)]
        return subprocess.run(script, env=env, cwd=clverify.folder).returncode

    for known, status in [("", 1), ("int_sat_float,Fail\n", 0)]:
        (clverify.folder / "known.csv").write_text(f"{known}int_half,Skip\n")
        assert [job(shard, **{index: i, count: "2"}) for i in "12"] == [0, 0]
        assert job(report) == status
    assert (clverify.folder / "junit.xml").read_text().count("<testcase ") == 3
    (clverify.folder / "results/shard-2.jsonl").unlink()
    assert job(report) != 0


def git(clverify, *arguments, env=None):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
    return subprocess.run(command, cwd=clverify.folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    "history, arguments",
    [
        ("pocl pocl broken pocl rusticl rusticl", ["BUILD"]),
        ("rusticl rusticl broken rusticl pocl pocl", ["--mended", "BUILD"]),
        ("pocl pocl broken pocl rusticl rusticl", ["BUILD", "--baseline", "stale.csv"]),
    ],
)
def test_bisecting_finds_the_commit(clverify, history, arguments):
    """The "driver" of each commit is a real one, and only rusticl breaks int_sat_float."""
    git(clverify, "init")
    (clverify.folder / "stale.csv").write_text("int_float,Fail\n")
    for number, driver in enumerate(history.split()):
        registered = None if driver == "broken" else clverify.environment(driver)["OCL_ICD_VENDORS"]
        (clverify.folder / "build").write_text(f"cp {registered} built.icd # {number}")
        git(clverify, "add", "build")
        git(clverify, "commit", "-m", f"change {number}")
    git(clverify, "bisect", "start", "HEAD", "HEAD~5")
    env = clverify.environment(OCL_ICD_VENDORS=str(clverify.folder))
    wrapper = [RECIPES / "bisect.sh", *(word.replace("BUILD", "sh build") for word in arguments)]
    cases = ["int_sat_float", "int_float", "--level", "smoke", "--widths", "1"]
    mistaken = subprocess.run([*wrapper, "int_flaot"], env=env, cwd=clverify.folder)
    assert mistaken.returncode == 255
    done = git(clverify, "bisect", "run", *wrapper, *cases, env=env)
    assert "change 4" in done.stdout.partition("is the first bad commit")[2], done.stdout
    assert "# skip:" in git(clverify, "bisect", "log").stdout
