"""The family storage under Oclgrind's checks, and its reproducers."""

import subprocess

import pytest


def test_no_kernel_races_or_strays(clverify, full_check):
    arguments = ["storage"] if full_check else ["vloada_half", "vstore_half_rtp_float"]
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    done = clverify.run(
        *arguments, "--samples=2048", "--level=quick", "--workers=1", driver="oclgrind", env=watch
    )
    assert done.returncode == 0 and log.read_text() == ""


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
    flags = ["--level", "smoke", "--widths", width, "--reproducers", ".", "--all-reproducers"]
    mismatches = clverify.run(f"storage.{name}", *flags, env=planted).cases[name]["mismatches"]
    assert {mismatch["variant"] for mismatch in mismatches} == {variant}
    command = ["cc", "-std=c99", "-Wall", "-Werror", mismatches[0]["reproducer"], "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    faulty, sound = (
        subprocess.run("./a.out", cwd=clverify.folder, env=env).returncode
        for env in (clverify.environment(**planted), clverify.environment())
    )
    assert (faulty, sound) == (1, 0)
