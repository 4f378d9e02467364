"""The pytest plug-in, in a pytest of its own."""

import subprocess
import sys
import textwrap
from xml.etree import ElementTree

import binding
import pytest

SUITE = """
    import clverify, pytest

    SAME = clverify.Custom("same", "x", "int", "int", int)

    @pytest.mark.clverify("int_sat_[cdf]*", "isnan_float", SAME, level="smoke", widths=1)
    def test_driver(clverify_case):
        assert clverify_case.verify().name == clverify_case.name

    def test_context(clverify_context, clverify_options):
        assert clverify_context.test_case("int_char", samples=48, **clverify_options).passed
"""
ON_RUSTICL = {
    "test_driver[conversion.int_sat_char]": "passed",
    "test_driver[conversion.int_sat_float]": "failure",
    "test_driver[conversion.int_sat_double]": "skipped",
    "test_driver[relational.isnan_float]": "passed",
    "test_driver[custom.same]": "passed",
    "test_context": "passed",
}


def run_pytest(clverify, suite, *arguments, driver="rusticl"):
    (clverify.folder / "test_suite.py").write_text(textwrap.dedent(suite))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-pclverify.pytest_plugin", "--strict-markers", "-rs"]
        + ["--junitxml=report.xml", *arguments],
        env=clverify.environment(driver),
        cwd=clverify.folder,
        capture_output=True,
        text=True,
    )
    done.outcomes = {
        case.get("name"): next((part.tag for part in case if part.tag != "properties"), "passed")
        for case in ElementTree.parse(clverify.folder / "report.xml").iter("testcase")
    }
    return done


@pytest.mark.parametrize("arguments", [[], ["-n2"]], ids=["alone", "xdist"])
def test_each_case_is_a_test(clverify, arguments):
    done = run_pytest(clverify, SUITE, *arguments)
    assert done.returncode == 1 and done.outcomes == ON_RUSTICL, done.stdout
    assert "sat-nan" in done.stdout and "double" in done.stdout.split("SKIPPED")[1]
    assert "int main(" in (clverify.folder / "report.xml").read_text()


def test_the_command_line_waives_and_selects(clverify):
    done = run_pytest(clverify, SUITE, "--clverify-waive=sat-nan", "-k", "float")
    assert list(done.outcomes.values()) == ["passed", "passed"], done.stdout


def test_consecutive_tests_share_a_program_and_keep_their_own_results(clverify):
    suite = """
        import clverify, pytest
        programs = []

        @pytest.fixture(scope="session")
        def clverify_context():
            return clverify.Context(edit_program=lambda program: programs.append(program.cases))

        @pytest.mark.clverify("int_char", "int_uchar", "int_short", "int_ushort", widths=1)
        def test_driver(clverify_case):
            if clverify_case.name != "conversion.int_short":
                result = clverify_case.run()
                assert result.name == clverify_case.name and result.inputs < 1000

        def test_programs():
            assert [len(cases) for cases in programs] == [4, 1]
    """
    done = run_pytest(clverify, suite, "--clverify-level=smoke", driver="pocl")
    assert done.returncode == 0 and len(done.outcomes) == 5, done.stdout


@pytest.mark.parametrize(
    ("marker", "arguments", "told"),
    [
        ("@pytest.mark.clverify('int_flaot')", [], "int_float"),
        ("@pytest.mark.clverify('int_float', levle=1)", [], "no option 'levle'"),
        ("", [], "needs @pytest.mark.clverify"),
        ("@pytest.mark.clverify('int_float')", ["--clverify-device=absent"], "absent"),
        (
            "@pytest.mark.clverify('int_float')",
            ["--clverify-opencl-library=absent.so"],
            "absent.so",
        ),
    ],
)
def test_a_mistake_is_an_error_and_never_a_skip(clverify, marker, arguments, told):
    suite = f"import pytest\n{marker}\ndef test_driver(clverify_case): clverify_case.verify()"
    done = run_pytest(clverify, suite, *arguments)
    assert list(done.outcomes.values()) == ["error"] and told in done.stdout


FOUR = """
    import pytest

    @pytest.mark.clverify("int_rt?_float", level="smoke")
    def test_driver(clverify_case):
        clverify_case.verify()
"""


def test_a_crash_costs_one_test_and_a_baseline_excuses_it(clverify, monkeypatch):
    for name, value in clverify.planted("kernel-crash").items():
        monkeypatch.setenv(name, value)
    done = run_pytest(clverify, FOUR, driver="pocl")
    assert list(done.outcomes.values()) == ["passed", "failure", "passed", "passed"], done.stdout
    (clverify.folder / "known.csv").write_text("int_rtp_float,Crash\n")
    done = run_pytest(clverify, FOUR, "--clverify-baseline=known.csv", driver="pocl")
    assert done.returncode == 0 and "3 passed, 1 xfailed" in done.stdout
    monkeypatch.setenv("CLVERIFY_FAULT", "")
    done = run_pytest(clverify, FOUR, "--clverify-baseline=known.csv", driver="pocl")
    assert done.returncode == 1 and "1 failed, 3 passed" in done.stdout


def test_a_crash_as_the_device_closes_fails_the_suite(clverify, monkeypatch):
    for name, value in clverify.planted("close-aborts").items():
        monkeypatch.setenv(name, value)
    done = run_pytest(clverify, FOUR, driver="pocl")
    assert done.returncode == 1 and "while closing the device" in done.stdout
