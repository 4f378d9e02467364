"""Imports the package from the checkout, with the built library, on PoCL."""

import os
import subprocess
import sys
import textwrap

import pytest
from conftest import BUILD, ROOT

SOURCE = ROOT / "bindings/python"
VARIABLES = {"PYTHONPATH": str(SOURCE), "CLVERIFY_LIBRARY": str(BUILD / "libclverify.so")}
SMALL = {"level": "smoke", "widths": 1}

os.environ.update(VARIABLES)
sys.path.insert(0, str(SOURCE))

import clverify as clv  # noqa: E402


@pytest.fixture
def pocl(clverify, monkeypatch):
    monkeypatch.setenv("OCL_ICD_VENDORS", clverify.environment("pocl")["OCL_ICD_VENDORS"])


@pytest.fixture
def context(pocl):
    with clv.Context() as opened:
        yield opened


def start(clverify, script, driver="pocl", **variables):
    """Runs a script in a process of its own, as for another driver or for signals."""
    return subprocess.Popen(
        [sys.executable, "-uc", "import clverify\n" + textwrap.dedent(script)],
        env=clverify.environment(driver, **variables),
        cwd=clverify.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def output_of(clverify, script, driver="pocl", **variables):
    process = start(clverify, script, driver, **variables)
    output, errors = process.communicate()
    assert process.returncode == 0 and "Traceback" not in errors, errors
    return output


def round_to_zero(program):
    """An edit_program hook that breaks every conversion that should round to nearest."""
    return program.source.replace("_rte(", "_rtz(")
