"""What was written against release 1.0 works with this one.

The archive is `git archive 5f778ba include examples bindings baselines`, with two guides.
The results files of that release are tested in reports/test_reading.py.
"""

import importlib.util
import os
import re
import sys

import pytest
from conftest import ROOT
from installed import shell

pytest_plugins = ["installed"]

LIST_PYTHON_NAMES = """
import clverify, inspect
def show(name, value):
    print(name)
    if inspect.isfunction(value):
        for place, given in enumerate(inspect.signature(value).parameters.values()):
            print(name, given.name, place if given.kind == given.POSITIONAL_OR_KEYWORD else "")
for name in clverify.__all__:
    show(name, value := getattr(clverify, name))
    if inspect.isclass(value):
        for member in {*dir(value), *getattr(value, "__annotations__", ())}:
            if not member.startswith("_") or member == "__init__" and name in ("Context", "Custom"):
                show(f"{name}.{member}", getattr(value, member, None))
"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release-1.0")
    shell(f"tar xf {ROOT}/check_tests/released/release-1.0.tar.xz", folder)
    return folder


@pytest.mark.parametrize(
    "example, passes",
    [("convert", 1), ("atomics", 3), ("custom", 2), ("harness", 2), ("binary_cache", 1)],
)
def test_an_example_built_with_its_headers_passes(old, use, libraries, example, passes):
    link = f"-L{libraries} -lclverify -lOpenCL -lm"
    use(f"cc -I{old}/include {old}/examples/{example}.c {link} -o example")
    case = "conversion.int_short" if example == "binary_cache" else ""
    assert use(f"./example {case}").count(": pass") == passes


def test_its_harness_still_hears_of_a_fault(old, use, libraries):
    use(f"cc -I{old}/include {old}/examples/harness.c -L{libraries} -lclverify -lOpenCL")
    assert "breaks sat-nan at width 16" in use("./a.out", "oclgrind", status=1)


def python(use, libraries, package, script):
    variables = {"PYTHONPATH": str(package), "CLVERIFY_LIBRARY": str(libraries / "libclverify.so")}
    return use(f'{sys.executable} -Bc "$SCRIPT"', SCRIPT=script, **variables)


def test_its_python_names_and_parameters_remain(old, use, libraries):
    then, now = (
        set(python(use, libraries, tree / "bindings/python", LIST_PYTHON_NAMES).splitlines())
        for tree in (old, ROOT)
    )
    assert "Context.run patterns 1" in then and then - now == set()


def test_the_scripts_in_its_python_guide_run(old, use, libraries, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (old / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 5
    for code in blocks:
        needed = re.findall(r"^import (pyopencl|numpy)", code, re.MULTILINE)
        if all(map(importlib.util.find_spec, needed)) or os.environ.get("CLVERIFY_REQUIRE_DRIVERS"):
            (tmp_path / "test_block.py").write_text(code)
            if "import pytest" in code:
                # PoCL 3.1 makes a false claim, which release 1.0 did not find.
                flags = ["-pclverify.pytest_plugin", "-knot claims"]
                code = f"import pytest; exit(pytest.main({flags}))"
            python(use, libraries, ROOT / "bindings/python", code)


def test_its_python_package_runs_on_this_library(old, use, libraries):
    script = "import clverify; print(clverify.Context().test_case('int_char', level='smoke'))"
    assert ": pass" in python(use, libraries, old / "bindings/python", script)


def test_its_flags_are_known(old, clverify):
    flags = set(re.findall(r"^\| `(--[\w-]+)", (old / "docs/program.md").read_text(), re.MULTILINE))
    known = set(re.findall(r"--[\w-]+", clverify("run", "--help").stdout))
    assert len(flags) > 30 and flags - known == set()


@pytest.mark.parametrize("name", ["intel", "oclgrind", "pocl-3.1", "pocl-7.1", "rusticl"])
def test_its_baselines_open(old, clverify, name):
    done = clverify("list", "int_float", "--baseline", old / f"baselines/{name}.csv")
    assert (done.returncode, done.stdout) == (0, "conversion.int_float\n")


def test_its_baseline_still_excuses_a_failure(old, clverify):
    case = ("int_sat_float", "--level", "smoke")
    assert clverify.run(*case, driver="rusticl").returncode == 1
    done = clverify.run(*case, "--baseline", old / "baselines/rusticl.csv", driver="rusticl")
    assert (done.returncode, done.cases["int_sat_float"]["expectation"]) == (0, "expected")
