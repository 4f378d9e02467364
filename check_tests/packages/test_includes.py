"""scripts/includes.py passes the tree, and fails each include that points the wrong way."""

import shutil
import subprocess

import pytest
from conftest import ROOT


def check(root):
    return subprocess.run([ROOT / "scripts/includes.py", root], capture_output=True, text=True)


def test_includes_point_one_way():
    done = check(ROOT)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("src/base/planted.c", '#include "engine/run.h"'),
        ("src/numeric/planted.inc", "#include <device/device.h>"),
        ("src/device/planted.h", '#  include "numeric/type.h"'),
        ("src/sweep/planted.c", '#include "../families/atomic/atomic.h"'),
        ("src/families/atomic/planted.c", '#include "api/api.h"'),
        ("src/race/planted.c", '#include "sweep/sweep.h"'),
        ("src/cli/planted.c", '#include "../engine/run.h"'),
        ("include/clverify/planted.h", '#include "base/text.h"'),
        ("src/attic/planted.c", ""),
    ],
)
def test_a_wrong_include_is_named(tmp_path, file, line):
    for folder in ("src", "include"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(line + "\n")
    done = check(tmp_path)
    assert done.returncode == 1 and done.stderr.startswith(file)
    assert len(done.stderr.splitlines()) == 1


def test_an_empty_tree_does_not_pass(tmp_path):
    assert check(tmp_path).returncode == 1
