"""An isolated context, from a moved install, in harnesses with habits of their own."""

import pytest
from conftest import ROOT

pytest_plugins = ["installed"]


@pytest.mark.parametrize("habit", ["reaps", "ignores", "child", "threads", "closes"])
def test_the_harness_outlives_a_crash_and_keeps_its_habit(use, clverify, habit):
    use(f"cc {ROOT}/check_tests/embedding/host.c $(pkg-config --cflags --libs clverify) -pthread")
    verdicts = use(f"./a.out {habit}", **clverify.planted("kernel-crash")).split()
    assert sorted(verdicts) == sorted(["crash", "pass"] * (2 if habit == "threads" else 1))
