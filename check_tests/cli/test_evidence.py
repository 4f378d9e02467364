"""Reproducers and dumps."""

import json
import subprocess

import pytest
from conftest import BUILD

SMOKE = ("--level", "smoke")


def reproduce(clverify, mismatch, *environments):
    """Compiles the mismatch's reproducer, and runs it in each environment."""
    command = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", mismatch["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    return [
        subprocess.run("./a.out", cwd=clverify.folder, env=env, capture_output=True, text=True)
        for env in environments
    ]


@pytest.mark.parametrize(
    "driver, name, flags",
    [
        ("rusticl", "int_sat_float", "--widths 3"),
        ("rusticl", "conversion_int_sat_float", "--widths 8"),
        ("oclgrind", "float_long", "--widths 16 --build-options=-DQUOTE=\\n??/"),
        ("oclgrind", "isnormal_float", "--widths 2"),
        ("oclgrind", "bitselect_float", "--widths 4"),
        ("rusticl", "int_sat_float", "--widths 1 --fill device"),
        *[
            ("oclgrind", "int_sat_float", f"--widths 2 --transfer {way}")
            for way in ("map", "host-ptr", "sub-buffer", "event")
        ],
    ],
)
def test_a_real_faults_reproducer_fails_there_and_passes_on_pocl(clverify, driver, name, flags):
    done = clverify.run(
        name, *SMOKE, *flags.split(), "--reproducers", "a/b", "--all-reproducers", driver=driver
    )
    mismatch = done.cases[name]["mismatches"][0]
    assert mismatch["reproducer"] in done.stdout
    faulty, sound = reproduce(clverify, mismatch, *map(clverify.environment, (driver, "pocl")))
    assert (faulty.returncode, sound.returncode) == (1, 0), faulty.stdout + sound.stdout
    expected, got = (int(mismatch[key][0], 16) for key in ("expected", "got"))
    assert f"expected {expected:#x}, got {got:#x}".replace(" 0,", " 0x0,") in faulty.stdout
    assert len((clverify.folder / mismatch["reproducer"]).read_text().splitlines()) < 250


PLANTED = [
    "huge-neighbour",
    "every-64th-item",
    "mad-enable-truncates",
    "literal-truncates",
    "vector-true-is-one",
    "short-nan-is-infinity",
    "nan-leaves-output-alone",
    "vstore3-writes-four",
    "overload-fails-to-build",
]


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_faults_reproducer_fails_until_it_is_gone(clverify, name):
    table = subprocess.run(BUILD / "list_faults", capture_output=True, check=True).stdout
    fault = next(row for row in map(json.loads, table.splitlines()) if row["name"] == name)
    flags = ["--build-options=-cl-mad-enable"] if fault["trigger"] == "build option" else []
    planted = clverify.planted(name)
    done = clverify.run(
        fault["fails"],
        "--level",
        "quick",
        *flags,
        "--reproducers",
        ".",
        "--all-reproducers",
        env=planted,
    )
    (case,) = done.cases.values()
    faulty, mended = reproduce(
        clverify, case["mismatches"][-1], clverify.environment(**planted), clverify.environment()
    )
    assert (faulty.returncode, mended.returncode) == (1, 0), faulty.stdout + mended.stdout
    assert "expected" in faulty.stdout and "got" in faulty.stdout


def test_an_edited_reproducer_is_not_overwritten(clverify):
    def run():
        arguments = (
            "int_sat_float",
            *SMOKE,
            "--widths",
            "1",
            "--reproducers",
            "made",
            "--all-reproducers",
        )
        done = clverify.run(*arguments, driver="rusticl")
        return clverify.folder / done.cases["int_sat_float"]["mismatches"][0]["reproducer"]

    first = run()
    written = first.read_text()
    assert run() == first
    first.write_text("/* mine */\n" + written)
    second = run()
    assert (first.read_text(), second.read_text()) == ("/* mine */\n" + written, written)


def test_every_program_is_dumped_even_if_its_build_never_ends(clverify):
    arguments = ("int_rte_float", "--samples", "2^18", "--verify", "digest", "--widths", "1")
    clverify.run(*arguments, "--build-options", "-DMINE", "--dump", "all")
    dumped = {
        (p.name.split(".")[0], p.suffix): p.read_text() for p in clverify.folder.glob("all/*")
    }
    assert len(dumped) == 6 and ("helper", ".log") in dumped
    assert "convert_int_rte(x)" in dumped["conversion", ".cl"]
    assert "-DMINE" in dumped["conversion", ".options"]

    clverify.run("short_rtn_float", *SMOKE, "--dump", "bad", env=clverify.planted(PLANTED[-1]))
    assert any("error" in path.read_text() for path in clverify.folder.glob("bad/*.log"))
    clverify.run("int_rtp_float", *SMOKE, "--dump", "lost", env=clverify.planted("compiler-abort"))
    assert {path.suffix for path in clverify.folder.glob("lost/*")} == {".cl", ".options"}


@pytest.mark.parametrize("flag", ["--dump", "--reproducers"])
def test_a_folder_that_cannot_be_used(clverify, flag):
    done = clverify("run", "capabilities", flag, "/dev/null/folder")
    assert done.returncode == 2 and f"give {flag} a folder" in done.stderr
