"""Uses an installed copy, moved from where it was installed, as a user would."""

import re

from installed import shell

pytest_plugins = ["installed"]


def test_a_cxx_project_finds_the_cmake_package(tmp_path, prefix):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\n"
        "project(user CXX)\n"
        "find_package(clverify 1 REQUIRED)\n"
        "add_executable(user user.cpp)\n"
        "target_compile_options(user PRIVATE -std=c++11 -pedantic -Wall -Wextra -Werror)\n"
        "target_link_libraries(user clverify::clverify)\n"
    )
    headers = "".join(path.read_text() for path in (prefix / "include/clverify").iterdir())
    structs = re.findall(r"#define (CLV_\w+)_INIT", headers)
    uses = "".join(f"{{ {name.lower()} s = {name}_INIT; (void)s; }}" for name in structs)
    (tmp_path / "user.cpp").write_text(
        f"#include <clverify/clverify.h>\nint main() {{ {uses} return !clv_version(); }}\n"
    )
    shell(
        f"cmake -B build -DCMAKE_PREFIX_PATH='{prefix}' && cmake --build build && build/user",
        tmp_path,
    )


def test_the_program_finds_its_library(prefix):
    assert shell("bin/clverify list int_float", prefix) == "conversion.int_float\n"


def test_just_the_declared_functions_are_exported(prefix, libraries):
    headers = "".join(path.read_text() for path in (prefix / "include/clverify").iterdir())
    declared = set(re.findall(r"^CLV_API [^(]*?(clv_\w+)\(", headers, re.MULTILINE))
    symbols = shell("nm -D --defined-only libclverify.so", libraries)
    assert set(re.findall(r" [^A] (\w+)", symbols)) == declared
    assert "[libclverify.so.1]" in shell("readelf -d libclverify.so", libraries)


def test_a_count_bounds_the_accessor_of_its_name(prefix):
    """A size_t is the length of a list; a uint64_t is a tally, which no loop may take for one."""
    header = (prefix / "include/clverify/result.h").read_text()
    indexed = set(re.findall(r"(clv_result_\w+)\(const clv_result \*result, size_t", header))
    lengths = set(re.findall(r"size_t (clv_result_\w+)_count\(", header))
    tallies = set(re.findall(r"uint64_t (clv_result_\w+)_count\(", header))
    assert "clv_result_kept" in lengths and lengths <= indexed
    assert "clv_result_mismatch" in tallies and not tallies & indexed


def test_the_library_is_a_good_guest(libraries):
    used = set(re.findall(r" U (\w+)", shell("nm -D libclverify.so", libraries)))
    rude = (
        "getenv printf puts fprintf fputs fwrite exit _exit abort fork signal sigaction setlocale"
    )
    assert "clBuildProgram" in used and used & set(rude.split()) == set()
