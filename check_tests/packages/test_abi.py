"""The ABI may only grow. The mutants show that scripts/abi.py sees each kind of break."""

import platform
import re
import shutil
import subprocess

import pytest
from conftest import BUILD, ROOT

pytestmark = pytest.mark.skipif(
    platform.machine() != "x86_64", reason="the ABI is described for x86-64"
)


def abi(*arguments):
    return subprocess.run([ROOT / "scripts/abi.py", *arguments], capture_output=True, text=True)


def mutant(folder, edits=(), flags="-g"):
    """Arguments for a library of empty functions, made from the headers after the edits."""
    headers = shutil.copytree(ROOT / "include", folder / "include")
    for name, old, new in edits:
        header = headers / "clverify" / name
        text, count = re.subn(old, new, header.read_text(), count=1)
        assert count, f"{name} no longer has {old}"
        header.write_text(text)
    text = "".join(path.read_text() for path in headers.glob("clverify/*.h"))
    functions = "".join(f"{p} {{}}\n" for p in re.findall(r"^CLV_API [^;]*", text, re.MULTILINE))
    (folder / "stubs.c").write_text("#include <clverify/clverify.h>\n" + functions)
    (folder / "exports.map").write_text("CLVERIFY_1 { global: clv_*; local: *; };")
    link = "-shared -fPIC -Wl,-soname,libclverify.so.1,--version-script=exports.map"
    subprocess.run(f"cc {flags} -w -Iinclude {link} stubs.c", shell=True, cwd=folder, check=True)
    return folder / "a.out", "--headers", headers


def test_the_library_keeps_the_described_abi():
    done = abi("check", BUILD / "libclverify.so")
    assert done.returncode == 0, done.stderr


SWAP = ("conversion.h", r"(uint32_t dest;)(.*\n *)(uint32_t src;)", r"\3\2\1")
APPEND = ("conversion.h", r"\} clv_conversion;", r"uint64_t more; \g<0>")
ADDITIONS = [
    APPEND,
    ("result.h", r"\} clv_mismatch;", r"const char *more; \g<0>"),
    ("hooks.h", r"\} clv_hooks;", r"void (*more)(void *user); \g<0>"),
    ("result.h", r"\} clv_verdict;", r", CLV_MORE = 99 \g<0>"),
    ("run.h", r"CLV_END_DECLS", r"CLV_API int clv_more(clv_run *run);\n\g<0>"),
    ("types.h", r"#define CLV_MAX_LANES", r"#define CLV_MOST 7\n\g<0>"),
]


def test_additions_pass(tmp_path):
    done = abi("check", *mutant(tmp_path, ADDITIONS))
    assert done.returncode == 0, done.stderr


BREAKS = {
    "swapped fields": ([SWAP], "dest"),
    "swapped fields beside an addition": ([SWAP, APPEND], "dest"),
    "a retyped field": ([("conversion.h", "uint32_t saturate", "float saturate")], "saturate"),
    "an inserted field": ([("conversion.h", "uint32_t src;", r"int more; \g<0>")], "src"),
    "a removed last field": ([("conversion.h", "uint32_t rounding;", "")], "rounding"),
    "a hook's arguments": ([("hooks.h", r"case_begin\)\(", r"\g<0>int more, ")], "case_begin"),
    "an argument's type": ([("types.h", r"size\(uint32_t", "size(uint64_t")], "clv_type_size"),
    "a removed function": ([("run.h", r"CLV_API size_t clv_run_count.*", "")], "clv_run_count"),
    "a renumbered enum": ([("types.h", "CLV_RTZ = 4", "CLV_RTZ = 5")], "CLV_RTZ"),
    "a moved flag": ([("options.h", "HALF = 1 << 3", "HALF = 1 << 30")], "CLV_NO_HALF"),
    "a changed macro": ([("types.h", "TEXT_SIZE 32", "TEXT_SIZE 64")], "CLV_VALUE_TEXT_SIZE"),
}


@pytest.mark.parametrize("kind", BREAKS)
def test_a_break_fails_and_is_named(tmp_path, kind):
    edits, named = BREAKS[kind]
    done = abi("check", *mutant(tmp_path, edits))
    assert done.returncode == 1 and named in done.stderr, done.stderr


@pytest.mark.parametrize("flags", ["-g0", "-g1"])
def test_a_library_without_its_types_does_not_pass(tmp_path, flags):
    done = abi("check", *mutant(tmp_path, [SWAP], flags))
    assert done.returncode == 2 and "build it with -g" in done.stderr


def test_an_update_records_additions_and_refuses_breaks(tmp_path):
    copy = "--description", shutil.copytree(ROOT / "abi", tmp_path / "abi")
    assert abi("update", *mutant(tmp_path / "broken", [SWAP]), *copy).returncode == 1
    assert abi("update", *mutant(tmp_path / "grown", ADDITIONS), *copy).returncode == 0
    done = abi("check", BUILD / "libclverify.so", *copy)
    assert done.returncode == 1 and "clv_more" in done.stderr and "CLV_MOST" in done.stderr
