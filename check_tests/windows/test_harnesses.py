"""The DLL from another compiler, from CMake and from Python."""

import re
import shutil
import subprocess

import pytest
from conftest import ROOT
from wine import HERE, TOOLS, in_full_check, on_windows, unzipped, windows


def clang(windows, target, *arguments):
    headers = [f"-I{windows.prefix}/include", "-isystem", f"{TOOLS}/libraries/include"]
    command = ["clang", f"--target=x86_64-pc-windows-{target}", "-ffreestanding", *headers]
    strictly = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    return subprocess.check_output([*command, *strictly, *arguments], cwd=windows.folder, text=True)


def layouts(windows, target, language):
    dump = ("-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    header = windows.prefix / "include/clverify/clverify.h"
    records = clang(windows, target, *dump, "-x", language, header).split("***")
    return {
        re.search(r"struct (\w+)", record)[1]: re.findall(r"(?m)^ *(\d+) \||\[(sizeof=\d+)", record)
        for record in records
        if re.search(r"(?m)^ *0 \| struct clv_", record)
    }


@pytest.mark.parametrize("language", ["c", "c++"])
def test_microsofts_abi_lays_out_the_structs_alike(windows, language):
    theirs = layouts(windows, "msvc", language)
    assert len(theirs) > 20 and theirs == layouts(windows, "gnu", "c")


def test_the_dll_exports_the_api_and_needs_only_windows(windows):
    dll = windows.prefix / "bin/libclverify.dll"
    dump = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", dll], text=True)
    listed = (windows.prefix / "lib/clverify.def").read_text().split()[3:]
    assert sorted(re.findall(r"(?m)^\t\[ *\d+\] (\w+)$", dump)) == sorted(listed)
    assert set(re.findall(r"DLL Name: (\w+)", dump.replace("ADVAPI32", "KERNEL32"))) == {
        "KERNEL32",
        "msvcrt",
    }
    headers = "".join(path.read_text() for path in windows.prefix.glob("include/clverify/*.h"))
    assert not re.search(r"\b(FILE|long|wchar_t)\b", re.sub(r"(?s)/\*.*?\*/", "", headers))


def test_a_harness_for_microsofts_abi_links_and_runs(windows):
    clang(windows, "msvc", "-c", HERE / "foreign.c", "-o", "foreign.obj")
    kernel32 = "/usr/x86_64-w64-mingw32/lib/libkernel32.a"
    link = ["lld-link", "/entry:start", "/subsystem:console", "/nodefaultlib", "foreign.obj"]
    libraries = [windows.prefix / "lib/clverify.lib", kernel32]
    subprocess.run([*link, *libraries], cwd=windows.folder, check=True)
    windows.call("foreign.exe", status=42)


@in_full_check
def test_cmake_finds_the_package(windows):
    (windows.folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(harness C)\n"
        "find_package(clverify 1 REQUIRED)\n"
        f"include_directories({TOOLS}/libraries/include)\n"
        f"add_executable(convert {ROOT}/examples/convert.c)\n"
        "target_link_libraries(convert clverify::clverify)\n"
    )
    options = [
        "--toolchain",
        ROOT / "cmake/mingw-w64.cmake",
        f"-DCMAKE_PREFIX_PATH={windows.prefix}",
    ]
    subprocess.run(["cmake", ".", *options], cwd=windows.folder, check=True)
    subprocess.run(["cmake", "--build", "."], cwd=windows.folder, check=True)
    assert "conversion.int_sat_rte_float on " in windows.start("convert.exe").communicate()[0]


def test_the_python_package(windows):
    python = TOOLS / "python/python.exe"
    if not python.exists():
        pytest.skip("Windows's Python comes from conda-forge, and micromamba is missing")
    package = shutil.copytree(ROOT / "bindings/python/clverify", windows.folder / "site/clverify")
    shutil.copytree(windows.prefix / "bin", package / "bin")  # as in the wheel
    found = {"PYTHONPATH": on_windows(package.parent), "WINEPATH": ""}
    assert "all is well" in windows.call(python, HERE / "harness.py", env=found, mishap="hold")
    assert "no command" in windows.call(python, "-m", "clverify", "né", env=found, status=2)
