"""A static build with musl, in a root that has nothing else: no /tmp, and no C library."""

import json
import math
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT

FOLDER = ROOT / "build-cross/musl"


@pytest.fixture
def board(full_check, tmp_path):
    if not full_check:
        pytest.skip("musl is left to the full check")
    options = ("-DCLVERIFY_WERROR=ON", "-DCMAKE_BUILD_TYPE=None")
    subprocess.run([ROOT / "scripts/cross-build", "musl", FOLDER, *options], check=True)
    shutil.copy(FOLDER / "clverify", tmp_path)
    (tmp_path / "proc").mkdir()

    def run(*command):
        script = 'mount --rbind /proc proc && exec /usr/sbin/chroot . "$@"'
        namespace = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, "-"]
        return subprocess.run(
            [*namespace, *command],
            cwd=tmp_path,
            env={"PATH": "/usr/bin"},
            capture_output=True,
            text=True,
        )

    return run


def test_the_program_gives_what_the_native_one_does(board, clverify):
    clverify.run("int_sat_float", "int_float", "--level", "smoke", driver="rusticl")
    for arguments in (["list"], ["triage", "results.jsonl", "--json", "-"]):
        done, native = board("/clverify", *arguments), clverify(*arguments)
        assert (done.returncode, done.stdout) == (native.returncode, native.stdout), done.stderr
    assert json.loads(done.stdout)["groups"]


def test_it_is_its_own_worker_and_says_that_it_can_load_no_driver(board):
    done = board("/clverify", "run", "int_float")
    assert done.returncode == 2 and "the OpenCL library cannot be loaded" in done.stderr


def test_a_static_harness(board, tmp_path):
    cache = (FOLDER / "CMakeCache.txt").read_text()
    prefix = cache.partition("CMAKE_FIND_ROOT_PATH:UNINITIALIZED=")[2].partition("\n")[0]
    libraries = [
        f"-L{FOLDER}",
        f"-L{prefix}/lib",
        *"-lclverify -lmpfr -lgmp -ljansson -lpcre2-8".split(),
    ]
    source = Path(__file__).with_name("static_harness.c")
    command = ["musl-gcc", "-static", f"-I{ROOT}/include", source, *libraries, "-o", "harness"]
    subprocess.run(command, cwd=tmp_path, check=True)
    sines = [float(word) for word in board("/harness").stdout.split()]
    assert sines == [math.sin(math.pi), math.sin(1e22)]
