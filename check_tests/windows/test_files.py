"""Paths, replay commands and reproducers."""

import json
import re

import pytest
from wine import FULL_CHECK, TOOLS, compile_with_mingw, in_full_check, on_windows, unzipped, windows

SMOKE = ("--level", "smoke")
SHELLS = ["cmd", "batch", *(["powershell"] if FULL_CHECK else [])]


def test_every_file_may_have_any_name(windows):
    folder = "/".join(["très long 日本" * 8] * 3)  # past MAX_PATH
    (windows.folder / folder).mkdir(parents=True)
    names = {kind: f"{folder}/ü.{kind}" for kind in "results junit html csv digests dump".split()}
    flags = [word for kind, name in names.items() for word in (f"--{kind}", name)]
    for _ in range(2):
        windows.call(windows.program, "run", "conversion.int_short", *SMOKE, *flags)
    assert list((windows.folder / names["dump"]).glob("*.cl"))
    for name in (names["results"], names["results"] + ".1"):
        assert windows.cases(name)["conversion.int_short"]["verdict"] == "pass"
    printed = windows.call(windows.program, "report", names["results"], "--csv", "-")
    assert (windows.folder / names["csv"]).read_text() in printed
    assert not list((windows.folder / folder).glob("*.part"))


def run_in_powershell(windows, command):
    """Linux's, since Windows's does not start under Wine 8. The language is the same."""
    powershell = TOOLS / "powershell/bin/pwsh"
    if not powershell.exists():
        pytest.skip("PowerShell comes from conda-forge, and micromamba is missing")
    (windows.folder / "clverify").write_text('#!/bin/sh\nexec wine clverify.exe "$@"\n')
    (windows.folder / "clverify").chmod(0o755)
    script = f"$env:PATH += ':' + $PWD\n{command}\nexit $LASTEXITCODE\n"
    (windows.folder / "replay.ps1").write_text(script)
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    runner = (powershell, "-NoProfile", "-File")
    return windows.call("replay.ps1", runner=runner, env=quiet, status=1)


def run_in_shell(windows, shell, command):
    if shell == "powershell":
        return run_in_powershell(windows, command)
    if shell == "batch":
        (windows.folder / "replay.bat").write_text(f"@{command}\r\n")
        return windows.call("cmd", "/c", "replay.bat", status=1)
    return windows.call("cmd", "/c", "%REPLAY%", env={"REPLAY": command}, status=1)


@pytest.mark.parametrize("shell", SHELLS)
def test_a_replay_command_runs_in_each_shell(windows, shell):
    name = "a %PATH% $x `n !b! ^&(;,' {U+0041}" + ("" if shell == "batch" else " é“") + ".cl"
    (windows.folder / name).write_text("float mine(float x, float y) { return x; }")
    escaped = name.replace("{", "{U+007B}")
    flags = ("--implementation", f"{escaped}:mine", "--build-options", '-cl-std=CL1.2 -DA="b"')
    cases = windows.run("math.fdim_float", *SMOKE, "--widths", "1", *flags, status=1)
    header = json.loads((windows.folder / "results.jsonl").read_text().splitlines()[0])
    first = cases["math.fdim_float"]["mismatches"][0]
    assert "--input" in first["replay"]
    run_in_shell(windows, shell, first["replay"] + " --results again.jsonl")
    again = json.loads((windows.folder / "again.jsonl").read_text().splitlines()[0])
    for option in ("implementation", "build-options"):
        assert again["options"][option] == header["options"][option]
    replayed = windows.cases("again.jsonl")["math.fdim_float"]["mismatches"][0]
    assert (replayed["input"], replayed["got"]) == (first["input"], first["got"])


def build_reproducer(windows, *arguments, **options):
    windows.run(*arguments, *SMOKE, "--reproducers", "à refaire", status=1, **options)
    source = sorted((windows.folder / "à refaire").glob("*.c"))[0]
    loader = TOOLS / "intel/OpenCL.dll"
    compile_with_mingw("-Wall", "-Werror", source, loader, "-o", windows.folder / "a.exe")


def test_the_reproducer_of_a_wrong_value(windows):
    build_reproducer(windows, "conversion.uint_sat_float", "--widths", "2")
    assert re.search("expected .*got 0x80000000", windows.call("a.exe", status=1))


@pytest.mark.parametrize(
    "case, mishap, complaint",
    [
        ("conversion.uchar_int", "fault", "died with the code 0xc0000005"),
        pytest.param("printf.percent", "misprint", 'line 1: expected "', marks=in_full_check),
    ],
)
def test_a_reproducer_tells_whether_the_fault_is_there(windows, case, mishap, complaint):
    build_reproducer(windows, case, "--widths", "1", mishap=mishap)
    assert complaint in windows.call("a.exe", mishap=mishap, status=1)
    assert "the fault is gone" in windows.call("a.exe")
    assert "no such OpenCL device" in windows.call("a.exe", "no such name", status=2)


@in_full_check
def test_an_offline_compiler_gets_its_arguments_whole(windows):
    words = ["a b\\", 'c"d', "é"]
    (windows.folder / "à moi.py").write_text(
        "import json, sys\njson.dump(sys.argv[1:4], open('words', 'w'))\nsys.exit(7)"
    )
    command = "python 'à moi.py' " + " ".join(f"'{word}'" for word in words)
    flags = ("--compile", "spir-v", "--compilation-program", command)
    process = windows.start(
        *(windows.program, "run", "conversion.int_short", *SMOKE, *flags),
        env={"WINEPATH": on_windows(TOOLS / "python")},
    )
    assert "status 7" in process.communicate()[0]
    assert json.loads((windows.folder / "words").read_text()) == words
