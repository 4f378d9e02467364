"""Runs what is in the zip under Wine. scripts/windows-test makes ready all that this needs."""

import json
import os
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import HELD_TO_AVX2

HERE = Path(__file__).resolve().parent
TOOLS = Path(os.environ.get("CLVERIFY_WINDOWS_TOOLS", "/nonexistent"))
BUILD = Path(os.environ.get("CLVERIFY_WINDOWS_BUILD", "/nonexistent"))
FULL_CHECK = bool(os.environ.get("CLVERIFY_FULL_CHECK"))
in_full_check = pytest.mark.skipif(not FULL_CHECK, reason="this is for the full check")


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def compile_with_mingw(*arguments):
    headers = f"-I{TOOLS}/libraries/include"
    subprocess.run(["x86_64-w64-mingw32-gcc", headers, *arguments], check=True)


@pytest.fixture(scope="session")
def unzipped(tmp_path_factory):
    if not BUILD.exists():
        pytest.skip("Windows is tested by scripts/windows-test")
    folder = tmp_path_factory.mktemp("zip")
    (archive,) = BUILD.glob("clverify-*.zip")
    shutil.unpack_archive(archive, folder)
    return (folder / archive.stem).rename(folder / "Program Files é日")


class Windows:
    def __init__(self, prefix, folder):
        self.prefix, self.folder = prefix, folder
        self.program = prefix / "bin/clverify.exe"

    def start(self, *command, mishap="", env=None, runner=("wine",)):
        added = HELD_TO_AVX2 | {"WINEPATH": on_windows(self.prefix / "bin")} | (env or {})
        return subprocess.Popen(
            [*runner, *command],
            cwd=self.folder,
            env=os.environ | added | {"CLVERIFY_MISHAP": mishap},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def call(self, *command, status=0, **options):
        return self.finish(self.start(*command, **options), status)

    def finish(self, process, status):
        output = process.communicate()[0]
        assert process.returncode == status, output
        return output

    def run(self, *arguments, status=0, **options):
        """The cases by name."""
        command = (self.program, "run", *arguments, "--results", "results.jsonl")
        self.output = self.call(*command, status=status, **options)
        assert (self.folder / "results.jsonl").exists(), self.output
        return self.cases()

    def cases(self, name="results.jsonl"):
        records = map(json.loads, (self.folder / name).read_text().splitlines())
        return {record["case"]: record for record in records if "case" in record}

    def start_held(self, *arguments):
        """The program, once its driver is held, and the number that Windows gives the worker."""
        process = self.start(self.program, "run", *arguments, mishap="hold")
        while not (self.folder / "held").exists():
            assert process.poll() is None, process.communicate()
            time.sleep(0.01)
        worker = (self.folder / "held").read_text()
        (self.folder / "held").unlink()
        return process, worker

    def workers(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (process / "cwd").readlink() == self.folder:
                    found += (
                        [process] if "clverify-worker" in (process / "comm").read_text() else []
                    )
        return found


@pytest.fixture
def windows(unzipped, tmp_path):
    folder = tmp_path / "mes résultats 日本"
    folder.mkdir()
    return Windows(unzipped, folder)
