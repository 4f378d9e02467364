"""clverify cts, and its links.

With CLVERIFY_CTS_FOLDER naming the folder of the Khronos suite's programs, the same command lines
also run on those, side by side.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import BUILD

LINKS = BUILD / "cts"
VERDICT = re.compile(
    r"^\w+(?:\.\.\.| passed| FAILED| test not supported)$|^\w+ .*\btests?\.$", re.M
)


@pytest.fixture
def cts(clverify, tmp_path):
    def run(line, driver="pocl", folder=LINKS, **variables):
        suite, *arguments = line.split()
        saved = tmp_path / "saved.json"
        saved.unlink(missing_ok=True)
        variables.setdefault("CL_CONFORMANCE_RESULTS_FILENAME", str(saved))
        done = subprocess.run(
            [folder / f"test_{suite}", *arguments],
            env=clverify.environment(driver, **variables),
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        done.json = json.loads(saved.read_text()) if saved.exists() else None
        done.lines = [line for line in VERDICT.findall(done.stdout) if "sub-test" not in line]
        done.cases = re.findall(r"^(?!skip)[a-z]+ +[a-z]+\.(\w+)", done.stdout, re.M)
        return done

    return run


def test_a_pass(cts):
    done = cts("atomics atomic_add_index -w cpu")
    assert done.returncode == 0
    assert done.lines == ["atomic_add_index...", "atomic_add_index passed", "PASSED test."]
    results = {"atomic_add_index": "pass"}
    assert done.json == {"cmd": str(LINKS / "test_atomics"), "args": "--wimpy", "results": results}


def test_a_failure_and_its_waiver(cts, clverify):
    line = "conversions -w -1 int_sat_float int_char --level smoke"
    done = cts(line, "oclgrind")
    assert done.lines == ["conversions...", "conversions FAILED", "FAILED test."]
    assert (done.returncode, done.json["results"]) == (1, {"conversions": "fail"})
    assert "FAILED 1 of 2 sub-tests." in done.stdout and "sat-nan" in done.stdout
    assert cts(line, "oclgrind", CLVERIFY_CTS_FLAGS=" --waive  beyond-cts").returncode == 0
    assert clverify("cts", *line.split(), driver="oclgrind").returncode == 1


@pytest.mark.parametrize("stop, last", [("", "pass"), ("-s", "fail")])
def test_the_tests_after_a_failure(cts, stop, last):
    done = cts(f"bruteforce -1 -d {stop} signbit isnormal isnan --level=smoke", "oclgrind")
    assert done.json["results"] == {"isnan": "pass", "isnormal": "fail", "signbit": last}
    assert (done.returncode, "signbit_float" in done.cases) == (1, not stop)


@pytest.mark.parametrize(
    "line, cases",
    [
        ("conversions 9 2", "uchar_char uchar_sat_rtz_uchar"),
        ("conversions 770 1", "double_uchar"),
        ("conversions 1044", "long_sat_rtz_long"),
        ("conversions -d int_double int_char 3 2", "int_char"),
        ("bruteforce -d 41 1 is*", "islessgreater_float isnan_float"),
        ("bruteforce -f isnan assignment", "isnan_double double_double"),
        ("bruteforce -ff -d isnan", "isnan_float"),
        ("bruteforce -d 17 1 e*", "erfc_float erf_float"),
    ],
)
def test_what_is_chosen(cts, line, cases):
    done = cts(line + " -l1", "oclgrind")
    assert (done.returncode, sorted(done.cases)) == (0, sorted(cases.split()))


def test_each_function_has_cases(cts):
    done = cts("bruteforce -f -d -g -r")
    assert [name for name, result in done.json["results"].items() if result == "skip"] == []


@pytest.mark.parametrize("flags, runs", [("", 2), ("-r", 1), ("-f", 1)])
def test_relaxed_math_is_a_second_run(cts, flags, runs):
    done = cts(f"bruteforce -l1 -d {flags} reciprocal")
    assert (done.returncode, done.cases) == (0, ["reciprocal_float"] * runs)


def test_an_atomic_test_covers_every_overload(cts, clverify):
    done = cts("atomics atomic_xchg --level smoke", "oclgrind")
    names = [n.split(".")[1] for n in clverify("list", "atomic").stdout.split() if "_xchg_" in n]
    assert done.cases == names and done.json["results"] == {"atomic_xchg": "pass"}


@pytest.mark.parametrize(
    "flags, variables, wanted",
    [
        ("", {}, "--level standard"),
        ("-a -m -4", {}, "--level exhaustive --threads 1 --widths 4"),
        ("-w -t 2 -2 -16", {}, "--level standard --samples 262144 --threads 2 --widths 16"),
        ("-w -[64] -z", {}, "--level standard --samples 524288 --denorms-are-zero"),
        (
            "-[4096]",
            {"CL_WIMPY_MODE": "1", "CL_TEST_SINGLE_THREADED": "1"},
            "--level quick --threads 1",
        ),
        ("--before-2026 -t", {}, "--level exhaustive"),
    ],
)
def test_the_flags_that_reach_the_run(cts, clverify, flags, variables, wanted):
    """A kernel that does not build fails at once, with a replay command that has them all."""
    broken = "--build-options=-Dget_global_id=}"
    done = cts(f"conversions {flags} int_float {broken}", "oclgrind", **variables)
    replay = re.search(r"replay +clverify run \S+ (.*)", done.stdout)
    assert replay, done.stdout + done.stderr
    flags = dict(re.findall(r"--([\w-]+)[ =]?((?!--)\S*)", replay[1]))
    assert flags.pop("device") == "platform=0" and flags.pop("build-options")
    if "--widths" not in wanted:
        flags.pop("widths", None)
    assert flags == dict(re.findall(r"--([\w-]+) ?((?!--)\S*)", wanted))


def test_flushing_is_toggled_off_where_the_device_flushes(cts):
    done = cts("conversions -1 -z int_sat_float --level smoke", "rusticl")
    assert re.search("replay .* --flush forbid", done.stdout)


def test_the_older_timing_flags(cts):
    done = cts(
        "conversions -wta1 int_char --level smoke", "oclgrind", CLVERIFY_CTS_FLAGS="--before-2026"
    )
    assert done.returncode == 0 and re.search(r"width 1 +best .* mean ", done.stdout)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("atomics nosuch", "ERROR: The argument 'nosuch' did not match any test names."),
        ("conversions int_char float_sat_int", "'float_sat_int' did not match"),
        ("conversions 1045", "from 0 to 1044"),
        ("bruteforce 105", "from 0 to 104"),
        ("conversions 1 2 3", "third number"),
        ("conversions -x", "no flag -x"),
        ("conversions -5", "no vector size"),
        ("conversions -[8", "no wimpy factor"),
        ("conversions -t int_char", "add --before-2026"),
        ("conversions int_char -t", "-t needs a value"),
        ("bruteforce -a", "add --before-2026"),
        ("atomics --compilation-mode offline", "give online, spir-v or binary"),
        ("atomics --results x", "no flag --results"),
        ("atomics --level most", "--level cannot be"),
        ("atomics gpu", "chosen by CL_DEVICE_TYPE=gpu"),
        ("atomics pid0 id3", "CL_DEVICE_INDEX=3"),
    ],
)
def test_bad_usage_fails_and_saves_nothing(cts, line, cause):
    done = cts(line, CL_DEVICE_TYPE="cpu")
    assert (done.returncode, done.json, done.lines) == (1, None, [])
    assert (done.stdout + done.stderr).count(cause) == 1


def test_where_the_json_goes(cts, tmp_path):
    line, name = "conversions -l1 int_char", "CL_CONFORMANCE_RESULTS_FILENAME"
    assert cts(line, "oclgrind", **{name: "no/where"}).returncode == 1
    (tmp_path / "out").mkdir()
    cts(line, "oclgrind", BAZEL_TEST="1", TEST_UNDECLARED_OUTPUTS_DIR="out", **{name: "r.json"})
    assert '\t\t"conversions": "pass"\n' in (tmp_path / "out/r.json").read_text()


@pytest.mark.parametrize(
    "line, cases",
    [
        ("integer_ops integer_mul24", "integer.mul24_int integer.mul24_uint"),
        ("integer_ops uint_shift", "operator.shift_left_uint operator.shift_right_uint"),
        ("geometrics geom_cross", "geometric.cross_float geometric.cross_double"),
    ],
)
def test_a_test_runs_its_own_cases(cts, line, cases):
    done = cts(f"{line} --level smoke", "oclgrind")
    assert re.findall(r"\b(?:integer|operator|geometric)\.\w+", done.stdout) == cases.split()
    assert done.json["results"] == {line.split()[1]: "pass"}


def test_help_and_lists(cts, clverify):
    assert "not a Khronos conformance test" in clverify("cts", "bruteforce", "-h").stdout
    assert len(cts("bruteforce --list").stdout.split()) == 106
    assert clverify("cts", "images").returncode == 2


@pytest.mark.parametrize(
    "line",
    [
        "conversions --list",
        "bruteforce --list",
        "atomics --list",
        "integer_ops --list",
        "geometrics --list",
        "integer_ops quick_uint_shift",
        "geometrics geom_cross",
        "conversions -w -1 int_float",
        "conversions -l -1 -t 1 -m -a -z --num-worker-threads 1 --compilation-mode online int_char",
        "conversions -l -1 int_half",
        "conversions -l -1 109 3",
        "bruteforce -w -1 -[1024] isnan signbit",
        "bruteforce -l -1 -d 23 1",
        "bruteforce -l -1 -d half_s* sin pid0 id0 cpu",
        "bruteforce -w -1 -d -[1024] sqrt_cr half_recip negation assignment",
        "bruteforce nosuch",
        "atomics -w -m atomic_add_* CL_DEVICE_TYPE_CPU",
        "atomics atomic_add_index gpu",
    ],
)
def test_side_by_side(cts, line):
    if "CLVERIFY_CTS_FOLDER" not in os.environ:
        pytest.skip("CLVERIFY_CTS_FOLDER does not name the Khronos suite's programs")
    theirs, ours = cts(line, folder=Path(os.environ["CLVERIFY_CTS_FOLDER"])), cts(line)
    assert (ours.returncode, sorted(ours.lines)) == (theirs.returncode, sorted(theirs.lines))
    assert (ours.json and ours.json | {"cmd": ""}) == (theirs.json and theirs.json | {"cmd": ""})
    assert "--list" not in line or ours.stdout == theirs.stdout


@pytest.mark.parametrize(
    "driver, tests",
    [
        ("intel", "math_edge_cases fract ldexp pown half_exp2"),
        ("pocl", "tanh sinpi"),
        ("rusticl", "nextafter fma"),
    ],
)
def test_what_the_cts_passes_passes_under_the_waiver(cts, driver, tests):
    line = f"bruteforce -2 --level smoke {tests}"
    assert set(cts(line, driver).json["results"].values()) == {"fail"}
    done = cts(line, driver, CLVERIFY_CTS_FLAGS="--waive beyond-cts")
    assert done.returncode == 0 and "waived" in done.stdout


@pytest.mark.parametrize(
    "fault, test, status",
    [
        (None, "math_edge_cases", 1),  # PoCL's sinpi(1) is -0
        ("exp-of-zero-is-near-one", "exp", 0),
        ("pow-of-one-is-nan", "pow", 1),
        ("cbrt-is-always-over", "cbrt", 1),
    ],
)
def test_the_waiver_covers_no_more_than_the_cts_allows(cts, clverify, fault, test, status):
    line = f"bruteforce -1 -d -r --level smoke --waive beyond-cts {test}"
    assert cts(line, **(clverify.planted(fault) if fault else {})).returncode == status


def test_a_planted_fault_side_by_side(cts, clverify):
    folders = [LINKS, *map(Path, filter(None, [os.environ.get("CLVERIFY_CTS_FOLDER")]))]
    for folder in folders:
        done = cts(
            "conversions -w -1 uint_rtp_float", folder=folder, **clverify.planted("rtp-truncates")
        )
        assert done.lines == ["conversions...", "conversions FAILED", "FAILED test."]
        assert (done.returncode, done.json["results"]) == (1, {"conversions": "fail"})
