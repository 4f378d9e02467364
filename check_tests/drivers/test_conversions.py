"""The conversions on real drivers, beyond what test_baselines.py holds them to."""

import pytest


@pytest.mark.parametrize("path", ["digest", "in-place"])
def test_a_real_fault_and_real_flushing_look_the_same_on_every_path(clverify, path):
    def outcome(verify):
        arguments = ["--samples", "2^20", "--max-launch", "2^16", "--verify", verify]
        done = clverify.run("int_sat_rtp_float", "int_rtn_float", *arguments, driver="rusticl")
        return [case | {"seconds": 0} for case in done.cases.values()]

    read_back = outcome("readback")
    assert [case["verdict"] for case in read_back] == ["pass", "fail"]
    assert outcome(path) == read_back


def test_the_kernels_stay_within_their_buffers(clverify):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    digests = ["--verify", "digest", "--range", "196608:98304", "--max-launch", "24576"]
    for arguments in (["--level", "smoke"], [*digests, "--widths", "16"]):
        done = clverify.run("short_float", *arguments, driver="oclgrind", env=watch)
        assert done.returncode == 0 and "notes" not in done.cases["short_float"]
        assert log.read_text() == ""
