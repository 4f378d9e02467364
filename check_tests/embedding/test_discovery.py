"""clverify_discover_tests(), beyond what its example shows."""

import shutil

import pytest

pytest_plugins = ["installed"]


@pytest.fixture
def configure(use, tmp_path):
    def run(arguments, flags="", status=0):
        (tmp_path / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\nproject(user NONE)\nenable_testing()\n"
            f"find_package(clverify 1 REQUIRED)\nclverify_discover_tests({arguments})\n"
        )
        return use(f"cmake -B 'a build' {flags} 2>&1", status=status)

    return run


def test_without_patterns_every_case_is_a_test(configure, use):
    configure("")
    count = len(use("clverify list").split())
    assert f"Total Tests: {count}\n" in use("ctest --test-dir 'a build' -N")


def test_a_fault_fails_its_own_test(configure, use):
    configure('CASES "conversion.int_sat_[f]loat" int_short ARGUMENTS --level smoke --widths "1,2"')
    output = use("ctest --test-dir 'a build' --output-on-failure", "rusticl", status=8)
    assert "1 tests failed out of 2" in output and "conversion.int_sat_float (Failed)" in output
    assert "(width 1, 2)" in output


def test_a_pattern_that_matches_nothing_fails(configure, use):
    configure("CASES int_flaot")
    output = use("ctest --test-dir 'a build' --output-on-failure", status=8)
    assert "nearest name is conversion.int_float" in output


def test_a_pattern_needs_its_keyword(configure):
    assert "follows no keyword" in configure("conversion", status=1)


@pytest.mark.skipif(not shutil.which("ninja"), reason="Ninja is not installed")
def test_a_generator_of_several_configurations(configure, use):
    configure("GROUPS conversion.char_char", "-G 'Ninja Multi-Config'")
    assert "0 tests failed out of 1" in use("ctest --test-dir 'a build' -C Release")
    assert "1 tests failed out of 1" in use("ctest --test-dir 'a build'", status=8)
