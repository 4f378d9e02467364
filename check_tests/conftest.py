"""Runs the built program on real drivers."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CLVERIFY_BUILD", ROOT / "build"))
VENDORS = Path("/etc/OpenCL/vendors")
MESA_ICD = (
    Path(os.environ.get("CLVERIFY_MESA_ROOT", "/nonexistent")) / "etc/OpenCL/vendors/rusticl.icd"
)
REQUIRED = ("pocl", "rusticl", "oclgrind")


def conda_vendors(variable):
    return Path(os.environ.get(variable, "/nonexistent")) / "etc/OpenCL/vendors"


DRIVERS = {
    "pocl": VENDORS / "pocl.icd",
    "rusticl": VENDORS / "rusticl.icd",
    "oclgrind": Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so"),
    "pocl7": conda_vendors("CLVERIFY_POCL7_PREFIX"),
    "intel": conda_vendors("CLVERIFY_INTEL_PREFIX"),
    "mesa": MESA_ICD,
    "zink": MESA_ICD,
}
# These run under `scripts/root mesa`, with more variables.
IN_MESA_ROOT = {
    "mesa": {"RUSTICL_FEATURES": "fp64"},
    "zink": {"RUSTICL_FEATURES": "fp64", "GALLIUM_DRIVER": "zink", "LIBGL_ALWAYS_SOFTWARE": "1"},
}

CPU_TRAITS = set(Path("/proc/cpuinfo").read_text().split())

# The CPU drivers have other code for AVX-512, with other faults than baselines/ lists.
HAS_AVX512 = "avx512f" in CPU_TRAITS
HELD_TO_AVX2 = {
    "POCL_KERNELLIB_NAME": "avx2",
    "POCL_LLVM_CPU_NAME": "haswell",
    "GALLIUM_OVERRIDE_CPU_CAPS": "avx",  # takes away AVX-512 alone
    "CL_CONFIG_CPU_TARGET_ARCH": "core-avx2",
}


def live_processes(session):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, its_session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(stat.parent.name))
    return found


def await_no_process(session):
    while live_processes(session):
        time.sleep(0.01)


class Program:
    path = BUILD / "clverify"
    cpu_traits = CPU_TRAITS

    def __init__(self, folder):
        self.folder = folder

    def environment(self, driver="pocl", **more):
        if not DRIVERS[driver].exists():
            if driver in REQUIRED and os.environ.get("CLVERIFY_REQUIRE_DRIVERS"):
                pytest.fail(f"the driver {driver} is not installed")
            pytest.skip(f"the driver {driver} is not installed")
        if driver == "intel" and os.environ.get("CLVERIFY_SANITIZE"):
            pytest.skip("Intel's runtime cannot load beside the libstdc++ that a sanitizer brings")
        if driver in IN_MESA_ROOT and os.environ.get("CLVERIFY_SANITIZE"):
            pytest.skip("Mesa's root lacks the sanitizers' libraries")
        clean = {k: v for k, v in os.environ.items() if not k.startswith(("CL_", "OCL_"))}
        path = f"{BUILD}:{os.environ['PATH']}"
        chosen = {"OCL_ICD_VENDORS": str(DRIVERS[driver]), "RUSTICL_ENABLE": "llvmpipe"}
        chosen |= IN_MESA_ROOT.get(driver, {})
        return clean | chosen | (HELD_TO_AVX2 if HAS_AVX512 else {}) | {"PATH": path} | more

    def planted(self, fault):
        """The variables that put a fault from faults/ between the program and its driver."""
        return {"OPENCL_LAYERS": str(BUILD / "libclverify_faults.so"), "CLVERIFY_FAULT": fault}

    def holding(self, stage):
        """The variables that hold the driver at "open", "build", "launch" or "close"."""
        return self.planted("") | {"CLVERIFY_HOLD": stage}

    def held(self, process):
        """Waits until the driver is held, and gives the number of its process."""
        file = self.folder / "held"
        while not (file.exists() and file.read_text().endswith("\n")):
            assert process.poll() is None, process.communicate()
            time.sleep(0.01)
        return int(file.read_text())

    def release(self):
        (self.folder / "released").touch()

    def __call__(self, *arguments, driver="pocl", env=None, **options):
        options.setdefault("stdout", subprocess.PIPE)
        root = [ROOT / "scripts/root", "mesa"] if driver in IN_MESA_ROOT else []
        done = subprocess.run(
            [*root, self.path, *arguments],
            env=self.environment(driver, **(env or {})),
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            **options,
        )
        done.stderr = re.sub(r"progress: .* left\n", "", done.stderr)  # a slow host gets these
        return done

    def records(self, name="results.jsonl"):
        """The header and the cases, without the journal's lines."""
        lines = [json.loads(line) for line in (self.folder / name).read_text().splitlines()]
        return lines[:1] + [line for line in lines if "case" in line]

    def run(self, *arguments, **options):
        """The finished process, with `header`, and `cases` by their bare names."""
        (self.folder / "results.jsonl").unlink(missing_ok=True)
        done = self("run", *arguments, "--results", "results.jsonl", **options)
        assert (self.folder / "results.jsonl").exists(), done.stderr
        assert "Sanitizer" not in done.stderr, done.stderr
        assert ": runtime error:" not in done.stderr, done.stderr
        done.header, *rest = self.records()
        done.cases = {r["case"].split(".")[1]: r for r in rest}
        return done


@pytest.fixture
def clverify(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def pocl_on_avx512():
    """The variables that give PoCL its AVX-512 code back."""
    if not HAS_AVX512:
        pytest.skip("this CPU lacks AVX-512")
    return {"POCL_KERNELLIB_NAME": "avx512", "POCL_LLVM_CPU_NAME": "skylake-avx512"}


@pytest.fixture
def full_check():
    """scripts/full-check runs everything; otherwise a fixed subset stands in."""
    return bool(os.environ.get("CLVERIFY_FULL_CHECK"))
