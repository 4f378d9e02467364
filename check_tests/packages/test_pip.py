"""Each way to install the Python package, into an empty environment, away from the checkout."""

import shutil
import sys
import zipfile

import pytest
from building import RUN, copy_of_tree, shell

SCRIPT = """
import importlib.metadata as metadata, clverify
assert metadata.version("clverify") == clverify.version()
assert all("extra" in need for need in metadata.requires("clverify"))
print(clverify.Context().test_conversion("int", "float", saturate=True, rounding="rte",
                                         level="smoke", widths=1).passed)
print(*{line.split()[-1] for line in open("/proc/self/maps") if "libclverify" in line})
"""
SUITE = """
import pytest

@pytest.mark.clverify("int_sat_rte_float", "int_half", level="smoke", widths=1)
def test_driver(clverify_case):
    clverify_case.verify()
"""


@pytest.fixture(scope="module")
def pip(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    shell(f"{sys.executable} -m venv . && bin/pip install --quiet build 'pip>=22.3'", folder)
    return folder / "bin/pip"


def from_folder(tree, pip):
    return "."


def from_git(tree, pip):
    author = "-c user.name=test -c user.email=test@localhost"
    shell(f"git init -q && git add . && git {author} commit -qm test", tree)
    return f"git+file://{tree}"


def from_sdist(tree, pip):
    shell(f"{pip.parent}/python -m build", tree)  # an sdist, and then a wheel from that
    (wheel,) = tree.glob("dist/clverify-*-py3-none-linux_*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "clverify/py.typed" in names and sum("libclverify.so" in name for name in names) == 1
    assert all(name.startswith(("clverify/", "clverify-")) for name in names)
    return wheel


@pytest.mark.parametrize("source", [from_folder, from_git, from_sdist])
def test_it_brings_the_library_and_the_command(clverify, pip, source):
    folder, tree = clverify.folder, copy_of_tree(clverify.folder)
    environment = clverify.environment(PATH=f"{folder}/venv/bin:/usr/bin:/bin")
    for name in ("PYTHONPATH", "CLVERIFY_LIBRARY", "LD_LIBRARY_PATH"):
        environment.pop(name, None)
    shell(f"{sys.executable} -m venv --without-pip venv", folder)
    install = f"{pip} --python {folder}/venv/bin/python install --quiet"
    shell(f"{install} {source(tree, pip)}", tree)
    shutil.rmtree(tree)

    (folder / "script.py").write_text(SCRIPT)
    passed, library = shell("python script.py", folder, environment).split()
    assert passed == "True" and library.startswith(f"{folder}/venv/")
    assert "1 pass" in shell(f"clverify {RUN}", folder, environment)
    assert "no command" in shell("python -m clverify walk", folder, environment, status=2)
    if source is from_sdist:
        (folder / "test_driver.py").write_text(SUITE)
        shell(f"{install} pytest pytest-xdist", folder)
        assert "1 passed, 1 skipped" in shell("pytest -n2 test_driver.py", folder, environment)
