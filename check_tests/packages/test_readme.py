"""Follows the README from top to bottom, in a copy of the tree.

Its runs are cut down, but in scripts/full-check, and it installs under the test's own folder.
"""

import re
import sys

from building import copy_of_tree, shell
from conftest import ROOT

README = (ROOT / "README.md").read_text()
BLOCK_OR_SPAN = re.compile(r"```(\w*)\n(.*?)```|`([^`]+)`", re.DOTALL)
# Any other command could reach beyond the test's folder, so it fails until it is listed here.
COMMAND = re.compile(r"scripts/|(build/)?clverify |cmake |pip install ")


def steps():
    """Each a language and its code. A command in the prose counts too."""
    for language, block, span in BLOCK_OR_SPAN.findall(README):
        if language == "sh":
            lines = block.replace("\\\n", " ").splitlines()
            yield from (("sh", re.sub(r"\s+#.*", "", line)) for line in lines if line)
        elif language:
            yield language, block
        elif re.match(r"(cmake|pip) ", span):
            yield "sh", span.replace("\n", " ")


class Reader:
    def __init__(self, clverify, full_check):
        self.tree = copy_of_tree(clverify.folder)
        self.cut = "" if full_check else " --samples 256 --widths 1"
        prefix = clverify.folder / "usr/local"
        self.environment = clverify.environment(
            DESTDIR=clverify.folder,
            PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig:{prefix}/lib64/pkgconfig",
            LD_LIBRARY_PATH=f"{prefix}/lib:{prefix}/lib64",
        )
        self.environment["PATH"] = f"{self.tree}/build-venv/bin:{self.environment['PATH']}"

    def run(self, command):
        return shell(command, self.tree, self.environment)

    def sh(self, command):
        assert COMMAND.match(command), f"the README has a new kind of command: {command}"
        if command == "scripts/test":  # which is running this
            assert "\nscripts/test\n" in (ROOT / ".ci/run").read_text()
        elif command.startswith("scripts/quickstart"):
            assert re.search(r"\b[1-9]\d* pass", self.run(command + self.cut))
        elif "clverify run" in command:  # where it is right to fail PoCL
            assert re.search(
                r"\b[1-9]\d* (pass|fail)", self.run(f"{command}{self.cut} || [ $? = 1 ]")
            )
        elif "clverify fuzz" in command:
            briefly = re.sub(r"--time \S+", "--samples 2 --seed 1", command)
            assert re.search(r"kernels: [1-9]", self.run(f"{briefly} || [ $? = 1 ]"))
        elif command.startswith("pip "):
            self.run(f"{sys.executable} -m venv build-venv")
            self.run(f"unset DESTDIR; SKBUILD_BUILD_DIR=build-wheel {command}")
        else:
            self.run(command)

    def python(self, code):
        (self.tree / "examples/readme.py").write_text(code)
        self.run("build-venv/bin/python examples/readme.py")

    def c(self, code):
        (self.tree / "readme.c").write_text(code)
        command = "cc -Wall -Werror readme.c $(pkg-config --cflags --libs clverify) && ./a.out"
        assert ": pass" in self.run(command)


def test_the_readme_works_as_written(clverify, full_check):
    reader, found = Reader(clverify, full_check), list(steps())
    assert found[0] == ("sh", "scripts/quickstart") and len(found) > 5
    for language, code in found:
        getattr(reader, language)(code)
