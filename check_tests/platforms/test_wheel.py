"""The manylinux wheel installs with no compiler, and brings all that it needs."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT

SCRIPT = """
import clverify
for isolated in (False, True):
    with clverify.Context(isolated=isolated) as context:
        assert context.test_math("log", "float", level="smoke", widths=1)
print(open("/proc/self/maps").read())
"""


def test_the_wheel(clverify, full_check):
    if not full_check or not shutil.which("micromamba"):
        pytest.skip("the wheel is left to the full check, and needs micromamba")
    folder = clverify.folder
    subprocess.run([ROOT / "scripts/wheel", folder], check=True)
    (wheel,) = folder.glob("clverify-*manylinux_2_28_x86_64*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    bundled = set(re.findall(r"clverify\.libs/lib([a-z]+2?)", " ".join(names)))
    licensed = set(re.findall(r"clverify/third-party/(\w+)/\w", " ".join(names)))
    assert bundled == licensed == {"gmp", "jansson", "mpfr", "pcre2", "sleef"}

    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    bare = clverify.environment(PATH=f"{folder}/venv/bin")
    subprocess.run(["pip", "install", "--quiet", "--no-index", wheel], env=bare, check=True)
    bare["PATH"] += ":/usr/bin"  # PoCL's linker
    maps = subprocess.check_output(["python", "-c", SCRIPT], env=bare, cwd=folder, text=True)
    assert all(re.search(rf"/venv/\S+/clverify\.libs/lib{name}", maps) for name in bundled)
    command = "clverify run int_float --level smoke --widths 1"
    subprocess.run(command.split(), env=bare, cwd=folder, check=True)
