"""Devices whose answers are illegal, unreadable or unsafe to print."""

import pytest
from planted import LAYER, run_layered


def posing(pose, **variables):
    return {"OPENCL_LAYERS": str(LAYER), "CLVERIFY_POSE": pose} | variables


@pytest.mark.parametrize(
    "pose, complaints",
    [
        ("bare-3.1", ["OpenCL C 3.1", "sub-groups", "SPIR-V_1.4", "cl_khr_subgroup_rotate"]),
        ("bare-2.1", ["needs OpenCL C 2.0", "sub-groups", "SPIR-V_1.0"]),
        ("macro-without-bit", ["does not claim what the feature __opencl_c_atomic_scope_all"]),
    ],
)
def test_an_illegal_claim_fails(clverify, pose, complaints):
    done = run_layered(clverify, "capabilities", "--keep", "100", pose=pose)
    details = "\n".join(mismatch["detail"] for mismatch in done.cases["capabilities"]["mismatches"])
    assert done.returncode == 1 and [c for c in complaints if c not in details] == []


def test_an_unreadable_device_is_named_and_blocks_no_other(clverify):
    variables = posing("unreadable-first-device", POCL_DEVICES="basic pthread")
    listed = clverify("devices", env=variables)
    assert listed.returncode == 2 and "1  pthread" in listed.stdout
    assert "basic" in listed.stderr and "CL_INVALID_DEVICE" in listed.stderr
    for choice in ("1", "pthread"):
        assert clverify("run", "capabilities", "--device", choice, env=variables).returncode == 0
    chosen = clverify("run", "capabilities", "--device", "0", env=variables)
    assert chosen.returncode == 2 and "basic" in chosen.stderr


@pytest.mark.parametrize("command", ["devices", "run capabilities", "run --device nonesuch"])
def test_a_devices_name_sends_no_escape_code(clverify, command):
    done = clverify(*command.split(), env=posing("escape-codes"))
    output = done.stdout + done.stderr
    assert "[31m" in output and not set("\033\a\x9b") & set(output)


@pytest.mark.parametrize("option, verdict", [("-cl-mad-enable", "fail"), ("-cl-mine", "error")])
def test_refusing_a_standard_option_is_the_drivers_fault(clverify, option, verdict):
    arguments = ("int_float", "--level", "smoke", f"--build-options={option}")
    done = run_layered(clverify, *arguments, pose="no-build-options")
    assert done.cases["int_float"]["verdict"] == verdict
