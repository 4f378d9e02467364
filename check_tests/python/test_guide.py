"""Runs the code of docs/python.md."""

import importlib.util
import os
import re
import subprocess
import sys

import pytest
from binding import SMALL, clv, context, pocl
from conftest import ROOT

GUIDE = (ROOT / "docs/python.md").read_text()
BLOCKS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
CALLS = re.findall(r"\| `(context\.test_.*)\)` \|", GUIDE)


def test_the_guide_shows_every_call_and_keyword():
    assert len(BLOCKS) >= 6
    methods = [name for name in dir(clv.Context) if not name.startswith("_")]
    names = [*methods, *clv.Options.__annotations__, *clv.Hooks.__annotations__]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", GUIDE)] == []


@pytest.mark.parametrize("code", BLOCKS, ids=range(len(BLOCKS)))
def test_a_block_runs(clverify, code):
    for module in re.findall(r"^import (pyopencl|numpy)", code, re.MULTILINE):
        if not importlib.util.find_spec(module) and not os.environ.get("CLVERIFY_REQUIRE_DRIVERS"):
            pytest.skip(f"{module} is not installed")
    (clverify.folder / "test_block.py").write_text(code)
    runner = ["-m", "pytest", "-pclverify.pytest_plugin"] if "import pytest" in code else []
    command = [sys.executable, *runner, "test_block.py"]
    subprocess.run(command, cwd=clverify.folder, env=clverify.environment(), check=True)


@pytest.mark.parametrize("call", CALLS)
def test_a_call_in_the_table_passes(context, call):
    result = eval(f"{call}, **SMALL)", {"context": context, "SMALL": SMALL})
    assert result.passed, result
