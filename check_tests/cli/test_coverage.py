"""Each built-in that Clang declares for OpenCL C and the Khronos extensions has a case, or is among
the README's limits."""

import os
import re
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest
from conftest import ROOT

VENDORS = ("amd_", "arm_", "intel_")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")

# How the name of a built-in becomes the start of its cases' names.
SPELLINGS = [
    (r"^convert_([a-z]+)\d*", r"conversion.\1"),
    (r"^(v(?:load|store)(?:a?_half)?)\d+", r"\1"),
    (
        r"^atomic_(?:flag_)?(clear|test_and_set|init|load|store|\w*exchange\w*?|fetch_[a-z]+)(_explicit)?$",
        r"c11.\1",
    ),
    (r"^printf$", "printf.scalar"),
]


def declared_built_ins():
    clang = shutil.which("clang-15") or shutil.which("clang")
    if not clang:
        (pytest.fail if os.environ.get("CLVERIFY_REQUIRE_DRIVERS") else pytest.skip)("no Clang")
    folder = subprocess.check_output([clang, "-print-resource-dir"], text=True).strip()
    header = Path(folder) / "include/opencl-c.h"
    macros = set(re.findall(r"\b(?:cl_khr_|__opencl_c_)\w+", header.read_text()))
    command = [clang, "-xcl", "-cl-std=CL3.0", "-cl-no-stdinc", "--target=spir64", "-w", "-E", "-P"]
    text = subprocess.check_output([*command, *(f"-D{m}=1" for m in macros), header], text=True)
    names = re.findall(r"\b([a-z]\w*)\s*\(", ATTRIBUTE.sub("", text))
    return {name for name in names if not name.startswith(VENDORS)}


def stem_of(built_in):
    for pattern, replacement in SPELLINGS:
        built_in = re.sub(pattern, replacement, built_in)
    return built_in


def test_each_built_in_has_a_case_or_is_a_stated_limit(clverify):
    stems = set()
    for case in clverify("list").stdout.split():
        for name in (case, case.partition(".")[2]):
            words = name.split("_")
            stems.update("_".join(words[: end + 1]) for end in range(len(words)))
    limits = re.search(r"^## Limits\n(.*?)^## ", (ROOT / "README.md").read_text(), re.M | re.S)[1]
    excused = re.findall(r"`([\w*]+)`", limits)
    built_ins = declared_built_ins()
    lacking = {name for name in built_ins if stem_of(name) not in stems}
    assert len(built_ins) > 900 and "enqueue_marker" in lacking
    assert sorted(name for name in lacking if not any(fnmatch(name, e) for e in excused)) == []
