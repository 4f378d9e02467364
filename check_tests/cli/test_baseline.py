"""Baselines, skips, flakes and lists of cases, on rusticl, whose int_sat_float breaks sat-nan."""

import json
import os
import re

import pytest

FAULTY, SOUND, LACKING = "int_sat_float", "int_float", "int_half"
FAST = ("--level", "smoke", "--widths", "1,4")
KNOWN = "conversion.int_sat_float,Fail,sat-nan,1 4\nconversion.int_half,Skip\n"


def write(clverify, name, content):
    (clverify.folder / name).write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return name


def run(clverify, baseline, *arguments, **options):
    flags = ("--baseline", write(clverify, "known.csv", baseline)) if baseline is not None else ()
    return clverify.run(*FAST, *arguments, *flags, **({"driver": "rusticl"} | options))


@pytest.mark.parametrize(
    "arguments, line, expectation",
    [
        (FAULTY, "Fail", "expected"),
        (FAULTY, "Fail,sat-nan", "expected"),
        (FAULTY, "Fail,sat-nan,1 4 16", "expected"),
        (FAULTY, "Fail,,1,4", "expected"),
        (FAULTY, f"Fail,sat-nan,1\n{FAULTY},Fail,sat-nan,4", "expected"),
        (FAULTY, "Flake", "flake"),
        (FAULTY, None, "new-failure"),
        (FAULTY, "Fail,value", "new-failure"),
        (FAULTY, "Fail,sat-nan,4", "new-failure"),
        (FAULTY, "Fail,sat-nan,4,value,1", "new-failure"),
        (FAULTY, "Crash", "new-failure"),
        (FAULTY, "Skip", "new-failure"),
        (FAULTY, "Fail,sat-nan value,1 4", "unexpected-pass"),
        (FAULTY, "ExpectedFail,0.25", "expected"),
        (f"{FAULTY} --samples 1", "Fail,sat-nan,1 4", "expected"),
        (f"{FAULTY} --range 0:1", "Fail,sat-nan,1 4", "expected"),
        (f"{FAULTY} --waive sat-nan", "Fail,sat-nan", "expected"),
        (f"{FAULTY} --build-only", "Fail", "expected"),
        (SOUND, None, "expected"),
        (SOUND, "Flake", "expected"),
        (SOUND, "Fail,value,16", "expected"),
        (SOUND, "Fail", "expected"),
        (f"{SOUND} --widths 1,2,3,4,8,16", "Fail", "unexpected-pass"),
        (SOUND, "Fail,value,4", "unexpected-pass"),
        (SOUND, "Timeout", "expected"),
        (f"{SOUND} --widths 1,2,3,4,8,16", "Timeout", "unexpected-pass"),
        (SOUND, "Skip", "unexpected-pass"),
        (LACKING, "Skip", "expected"),
        (LACKING, None, "unexpected-skip"),
        (LACKING, "Fail", "unexpected-skip"),
        (LACKING, "Flake", "unexpected-skip"),
        ("vloada_half --widths 1", None, "expected"),
        ("any_int --widths 1 --cl-std 3.0", None, "expected"),
        ("load_global_int --cl-std 1.2", None, "expected"),
        ("load_global_int --build-options=-cl-std=CL1.2", None, "expected"),
        ("mp_acq_rel_fences --max-work-group 1", None, "expected"),
        ("vload_half_generic --cl-std 1.2", None, "unexpected-skip"),
        ("sin_relaxed_float --cl-std 1.2", None, "expected"),
        ("threads --threads 1", None, "expected"),
        ("threads --threads 2 --samples 1", None, "expected"),
    ],
)
def test_a_case_beside_its_line(clverify, arguments, line, expectation):
    name = arguments.split()[0]
    done = run(clverify, f"{name},{line}\n" if line else "", "capabilities", *arguments.split())
    is_well = expectation in ("expected", "flake")
    assert (done.returncode, done.cases[name]["expectation"]) == (int(not is_well), expectation)
    assert is_well or f"baseline  {expectation}: {done.cases[name]['surprise']}\n" in done.stdout


def test_a_language_that_leaves_out_what_the_device_has_is_no_surprise(clverify):
    done = run(clverify, "", "storage.vload_half_generic", "--cl-std", "1.2", driver="pocl7")
    case = done.cases["vload_half_generic"]
    assert (case["verdict"], case["skip_cause"], case["expectation"]) == (
        "skip",
        "options",
        "expected",
    )


def test_a_host_with_one_cpu_is_no_surprise(clverify):
    one_cpu = {min(os.sched_getaffinity(0))}
    done = run(clverify, "", "threads", preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    case = done.cases["threads"]
    assert (case["verdict"], case["skip_cause"], case["expectation"]) == (
        "skip",
        "host",
        "expected",
    )


def test_a_surprise_says_what_is_new(clverify):
    done = run(clverify, f"# why\n{FAULTY},Fail,sat-nan,4\n", FAULTY, SOUND)
    wanted = "it breaks sat-nan at width 1; line 2 of the baseline has Fail,sat-nan,4"
    assert done.cases[FAULTY]["surprise"] == wanted
    assert "Against the baseline: 1 as expected, 1 new failure\n" in done.stdout


@pytest.mark.parametrize("line, status", [("Crash", 0), ("Fail", 1), ("ExpectedFail", 0)])
def test_a_known_failure_does_not_hide_a_crash(clverify, line, status):
    arguments = ("int_rtp_float", "int_double", "--no-double", "--batch-size", "1")
    crash = clverify.planted("kernel-crash")
    done = run(clverify, f"int_rtp_float,{line}", *arguments, driver="pocl", env=crash)
    assert (done.returncode, done.cases["int_double"]["expectation"]) == (status, "expected")


def test_a_case_that_cannot_be_checked_meets_no_baseline(clverify):
    done = run(clverify, f"{FAULTY},Fail", FAULTY, "--build-options=-cl-nonsense")
    assert done.returncode == 2 and "expectation" not in done.cases[FAULTY]


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_only_a_new_failure_stops_the_run(clverify, mode):
    done = run(clverify, KNOWN, "int_sat*_float", "--stop-at-failure", *mode)
    assert [case["expectation"] for case in done.cases.values()] == ["expected", "new-failure"]
    assert done.returncode == 1 and "lower_bound" not in done.cases[FAULTY]


@pytest.mark.parametrize("baseline", [None, f"{SOUND},Fail,value,4"])
def test_flakes(clverify, baseline):
    flakes = write(clverify, "flakes.txt", "# now and then\nint_(sat_)?float$\n")
    done = run(clverify, baseline, FAULTY, SOUND, "--flakes", flakes)
    assert (done.returncode, done.cases[FAULTY]["expectation"]) == (0, "flake")
    assert done.cases[SOUND].get("expectation") == ("flake" if baseline else None)
    assert run(clverify, baseline, "uint_sat_rte_float", "--flakes", flakes).returncode == 1


def test_skips(clverify):
    first, second = write(clverify, "a", "\n_sat_\nnothing\n"), write(clverify, "b", "HALF$")
    done = run(clverify, KNOWN, FAULTY, SOUND, LACKING, "--skips", first, "--skips", second)
    assert [done.cases[name]["verdict"] for name in (FAULTY, SOUND)] == ["skip", "pass"]
    assert done.returncode == 0 and "line 2 of --skips" in done.cases[FAULTY]["message"]
    assert 'a, line 3: the regular expression "nothing" matches no case' in done.stderr
    assert run(clverify, None, FAULTY, "--skips", first).returncode == 77


def test_a_list_of_cases_may_come_down_a_pipe(clverify):
    done = run(clverify, None, LACKING, "--cases", "/dev/stdin", input="Int_Float\ndevice.cap*\n")
    assert list(done.cases) == ["capabilities", LACKING, SOUND]


def test_a_baseline_serves_as_a_list(clverify):
    listed = clverify("list", "--cases", write(clverify, "list", KNOWN)).stdout
    assert listed.split() == ["conversion.int_half", "conversion.int_sat_float"]


def test_mesas_own_files_are_read(clverify):
    skips = write(clverify, "skips", "^CL_DEVICE_TYPE_CPU,.*$\n")
    done = run(clverify, f"SRGBReadWritePixels,Fail\n{KNOWN}", FAULTY, "--skips", skips)
    assert done.returncode == 0 and "SRGBReadWritePixels" in done.stderr


def understood(clverify, content):
    """What the baseline is said to have for each case, once that has crashed."""
    cases = [{"case": f"conversion.{name}", "verdict": "crash"} for name in (LACKING, FAULTY)]
    lines = [{"format": 1, "plan": "0x01", "case_count": 2}, *cases]
    write(clverify, "run", "".join(json.dumps(line) + "\n" for line in lines))
    done = clverify("report", "run", "--baseline", write(clverify, "known.csv", content))
    return sorted(re.findall(r"of the baseline has (.*)", done.stdout))


@pytest.mark.parametrize(
    "content",
    [
        KNOWN.replace("\n", "\r\n").encode("utf-8-sig"),
        "# café\n".encode() + KNOWN.upper().encode() + b"\x1a",
        f"sep=;\nCase;Result\n{FAULTY};fail;sat-nan;1,4\n;;;\n{LACKING};skip;;\n",
        f'"{FAULTY},Fail,sat-nan,1 4"\n"{LACKING},Skip"\n',
        f"{FAULTY}\t\tFail\tsat-nan\t1, 4\n\t{LACKING}\t\tSkip\n",
        f"{FAULTY}   Fail sat-nan 1 4\n{LACKING} Skip\n",
        f"Reason,Width,Rule,Status,Name\nbug #7,1 4,sat-nan,Fail,{FAULTY}\n,,,Skip,{LACKING}",
        f",name,status,rule,width\n0,{FAULTY},Fail,sat-nan,1.0 4.0\n1,{LACKING},Skip,,\n",
        f"name,status\n{KNOWN}name,status\n{KNOWN}",
    ],
    ids=range(9),
)
def test_a_baseline_as_people_save_it(clverify, content):
    assert understood(clverify, content) == ["Fail,sat-nan,1 4", "Skip"]


@pytest.mark.parametrize(
    "flag, content, cause",
    [
        ("baseline", "int_float", "needs a case and a status"),
        ("baseline", "int_float,Fial", '"Fial" is not a status'),
        ("baseline", "conversion.int_flaot,Fail", "nearest name is conversion.int_float"),
        ("baseline", "int_flaot,Fail", "nearest name is conversion.int_float"),
        ("baseline", "convresion.int_float,Fail", "nearest name is conversion.int_float"),
        ("baseline", "int_float,Fail,value,,value=3", "starts with inputs="),
        ("baseline", "int_float,Fail,value,,inputs=9/3", "rising counts"),
        ("baseline", "int_float,Fail,value,,inputs=3/9 value=1", "a count for each"),
        ("baseline", "conversion.int_*,Fail", "not one case"),
        ("baseline", "int_float,Fail,sat-nab", '"sat-nab" is neither a rule nor a width'),
        ("baseline", "int_float,Fail,value,5", '"5" is neither'),
        ("baseline", "int_float,Fail,4", "may be a width or seconds"),
        ("baseline", "int_float,Fail,value,#REF!", "spreadsheet's error"),
        ("baseline", "int_float,Crash,value", "only Fail"),
        ("baseline", "int_char,Fail", "is Fail here, but Skip on line 1"),
        ("baseline", '"int_float,Fail', "not closed"),
        ("baseline", "int_float,Fail\0", "zero byte"),
        ("baseline", "#" * 4097, "limit of 4096 bytes"),
        ("cases", "int_flaot", "nearest name is conversion.int_float"),
        ("skips", "*_half", "any text is .*"),
        ("skips", "int_float,Fail", "several fields"),
        ("skips", "int_(float", "missing closing parenthesis"),
        ("flakes", "^(.*)*(.*)*\\1\\d\\d\\d\\d", "limit of work"),
    ],
    ids=lambda value: value[:24].replace("\0", ""),
)
def test_a_bad_line_is_named_before_anything_is_touched(clverify, flag, content, cause):
    first = "int_char,Skip" if flag == "baseline" else "int_char"
    write(clverify, "file", f"{first}\r\n\r\n{content}\r\n")
    write(clverify, "results.jsonl", json.dumps("earlier"))
    done = clverify("run", SOUND, f"--{flag}", "file", "--results", "results.jsonl")
    assert (done.returncode, done.stdout) == (2, "")
    assert "file, line 3: " in done.stderr and cause in done.stderr
    assert (clverify.folder / "results.jsonl").read_text() == '"earlier"'


def test_the_limits_are_far_above_real_use(clverify):
    names = clverify("list").stdout
    exact = "".join(f"^{name}$\n" for name in names.replace(".", r"\.").split())
    assert clverify("list", "--cases", write(clverify, "all", names * 20)).stdout == names
    done = clverify("list", "--skips", write(clverify, "exact", exact))
    assert (done.returncode, done.stdout) == (0, "")
    done = clverify("list", "--cases", write(clverify, "large", "\n" * (8 * 2**20 + 1)))
    assert done.returncode == 2 and "limit of 8 MiB" in done.stderr


@pytest.mark.parametrize("flag", ["baseline", "cases", "skips", "flakes"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_refused_with_the_way_to_convert_it(clverify, flag, encoding):
    write(clverify, "file", "# café\n".encode(encoding))
    done = clverify("list", f"--{flag}", "file")
    assert (done.returncode, done.stdout) == (2, "")
    assert "file, line 1: it is not text in UTF-8" in done.stderr and "iconv -f" in done.stderr


@pytest.mark.parametrize(
    "expression, left",
    [
        (r"(?i)_RT[ez]_\w{5}$", ["rtp", "rtn"]),
        (r"^conversion\.int_rt(?!p)", ["rtp"]),
        (r"\bint_rt[[:alpha:]]_(?:half|float)\z", []),
    ],
)
def test_an_expression_skips_what_it_matches(clverify, expression, left):
    write(clverify, "skips", expression)
    listed = clverify("list", "int_rt?_float", "--skips", "skips").stdout.split()
    assert listed == [f"conversion.int_{rounding}_float" for rounding in left]
