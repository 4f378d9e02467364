"""Makes other builds of the tree. They are not optimised, and share their objects by ccache."""

import os
import shutil
import subprocess
import tempfile

from conftest import ROOT

ENVIRONMENT = {
    "CMAKE_BUILD_TYPE": "None",
    "SKBUILD_CMAKE_BUILD_TYPE": "None",
    "SKBUILD_BUILD_DIR": "build",
    "CMAKE_BUILD_PARALLEL_LEVEL": str(len(os.sched_getaffinity(0))),
    "CCACHE_BASEDIR": tempfile.gettempdir(),
    "CCACHE_NOHASHDIR": "1",
    "CCACHE_IGNOREOPTIONS": "-ffp-contract=off",  # only math adds it; GCC implies it in ISO C
} | ({"CMAKE_C_COMPILER_LAUNCHER": "ccache"} if shutil.which("ccache") else {})

GENERATED = ("build", "dist", ".mypy_cache", ".ruff_cache")

# The main job, cut down.
RUN = "run int_sat_rte_float --level smoke --widths 1"


def copy_of_tree(folder):
    def left_out(at, names):
        at_root = at == str(ROOT)
        return [n for n in names if n == ".git" or at_root and n.startswith(GENERATED)]

    return shutil.copytree(ROOT, folder / "checkout", ignore=left_out)


def shell(command, folder, environment=os.environ, status=0):
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", command],
        cwd=folder,
        env={**environment, **ENVIRONMENT},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == status, f"{command}\n{done.stdout}"
    return done.stdout
