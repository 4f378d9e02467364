"""No real driver is known to get a load or a store of half wrong."""

import subprocess

import pytest

SUBSET = ["vloada_half*", "vstore_half_rtp_*"]
LACKING = {
    "pocl": ("generic",),
    "pocl7": (),
    "rusticl": ("generic", "double"),
    "intel": (),
    "oclgrind": ("generic",),
}


@pytest.mark.parametrize("driver", LACKING)
def test_storage(clverify, full_check, driver):
    arguments = ["storage"] if full_check else [*SUBSET, "--widths", "1,3,4"]
    if driver == "oclgrind":  # a simulator: every edge once
        arguments += ["--samples", "2048"]
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    done = clverify.run(*arguments, "--level", "quick", driver=driver, env=watch)
    assert len(done.cases) == (44 if full_check else 6)
    for name, case in done.cases.items():
        is_lacking = any(feature in name for feature in LACKING[driver])
        assert case["verdict"] == ("skip" if is_lacking else "pass"), name
    assert done.cases["vloada_half"]["exhaustive"] == (driver != "oclgrind")
    if driver == "oclgrind":  # which reports races, and stray or misaligned accesses
        assert log.read_text() == ""


@pytest.mark.parametrize(
    "fault, name, width, variant",
    [
        ("vload-half-assumes-alignment", "vload_half", "4", "unaligned"),
        ("vstore-half-assumes-alignment", "vstore_half_rtz_float", "4", "unaligned"),
        ("constant-vloada-half3-is-packed", "vloada_half", "3", "constant"),
        ("local-vstore-half3-writes-four", "vstore_half_float", "3", "local"),
    ],
)
def test_a_reproducer_keeps_the_address_and_its_space(clverify, fault, name, width, variant):
    planted = clverify.planted(fault)
    flags = ["--level", "smoke", "--widths", width, "--reproducers", "."]
    mismatches = clverify.run(name, *flags, env=planted).cases[name]["mismatches"]
    assert {mismatch["variant"] for mismatch in mismatches} == {variant}
    command = ["cc", "-std=c99", "-Wall", "-Werror", mismatches[0]["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    faulty, sound = (
        subprocess.run("./a.out", cwd=clverify.folder, env=env).returncode
        for env in (clverify.environment(**planted), clverify.environment())
    )
    assert (faulty, sound) == (1, 0)
