"""--implementation: a user's own function, judged as a built-in."""

import subprocess

import pytest

SMOKE = ("--level", "smoke")
OVERLOADS = """
__attribute__((overloadable)) float mine(float x) { return exp(x); }
__attribute__((overloadable)) float4 mine(float4 x) { return exp(x) * 1.001f; }
"""


def run(clverify, source, name, *flags, **options):
    (clverify.folder / "my file.cl").write_bytes(
        source if isinstance(source, bytes) else source.encode()
    )
    arguments = (name, *SMOKE, "--implementation", "my file.cl:mine", *flags)
    done = clverify.run(*arguments, **options)
    return done, done.cases[name]


@pytest.mark.parametrize("mode", [(), ("--in-process",)])
def test_a_scalar_function_is_judged_at_every_width_beside_the_built_in(clverify, mode):
    source = "\ufefffloat mine(float x)\r\n{ return exp(x); } // \\"
    done, case = run(clverify, source, "exp_float", "--html=page", *mode)
    assert (done.returncode, case["built_in"]["verdict"]) == (0, "pass")
    for result in (case, case["built_in"]):
        assert 0.4 < result["accuracy"]["worst_ulp"] < 3 and len(result["timings"]) == 6
    assert "yours          built-in" in done.stdout and "ns an element; yours is" in done.stdout
    assert (clverify.folder / "page").read_text().count('class="built-in"') == 1 + 6


def test_its_own_overloads_are_used_and_the_reproducer_holds_them(clverify):
    done, case = run(clverify, OVERLOADS, "exp_float", "--reproducers=.")
    assert done.returncode == 1 and {breach["width"] for breach in case["breaches"]} == {4}
    assert "mine is called lane by lane at width 2, 3, 8, 16" in case["notes"]
    assert "mine, in place of exp:" in done.stdout and case["built_in"]["verdict"] == "pass"
    mismatch = case["mismatches"][0]
    shell = {"cwd": clverify.folder, "env": clverify.environment(), "shell": True}
    assert subprocess.run(mismatch["replay"], **shell).returncode == 1
    (clverify.folder / "my file.cl").unlink()
    command = f"cc {mismatch['reproducer']} -lOpenCL || exit 9; ./a.out"
    assert subprocess.run(command, **shell).returncode == 1


@pytest.mark.parametrize(
    "name, right, wrong",
    [
        ("modf_float", "float mine(float x, float *w) { return modf(x, w); }", ("x, w", "x, &x")),
        ("isnan_double", "int mine(double x) { return x != x; }", ("x != x", "-(x != x)")),
        ("hadd_int", "int mine(int x, int y) { return ((long)x + y) >> 1; }", ("(long)", "")),
        ("uchar_sat_int", "uchar mine(int x) { return clamp(x, 0, 255); }", ("255", "256")),
        ("dot_float", "float mine(float4 x, float4 y) { return dot(x, y); }", ("x, y)", "x, x)")),
    ],
)
def test_other_kinds_of_call(clverify, name, right, wrong):
    widths = ("--widths", "1,3,4")
    assert run(clverify, right, name, *widths)[1]["verdict"] == "pass"
    assert run(clverify, right.replace(*wrong), name, *widths)[1]["verdict"] == "fail"


@pytest.mark.parametrize("driver", ["pocl", "rusticl", "oclgrind"])
def test_a_file_that_does_not_compile_is_the_users_error_at_their_line(clverify, driver):
    source = "float mine(float x)\n{\n    return y;\n}\n"
    done, case = run(clverify, source, "exp_float", driver=driver)
    assert (done.returncode, case["verdict"]) == (2, "error")
    assert "does not compile" in case["message"]
    if driver == "oclgrind":
        assert "input.cl:4:" in done.stdout and "my file.cl, take 1 from these" in done.stdout
    else:
        assert "my file.cl:3:" in done.stdout


@pytest.mark.parametrize("source", ["float mine(float x, float y) { return x; }", "// mine"])
def test_a_function_that_does_not_fit_is_the_users_error(clverify, source):
    done, case = run(clverify, source, "exp_float", "--widths", "1,2")
    assert done.returncode == 2 and "has no function mine that takes" in case["message"]


@pytest.mark.parametrize(
    "content, given, name, cause",
    [
        (b"float my_exp(float x);", "f.cl:exp", "exp_float", "f.cl has no function exp"),
        (b"", "f.cl", "exp_float", "give FILE:FUNCTION"),
        (b"", "gone.cl:f", "exp_float", "cannot read the implementation gone.cl"),
        ("float f();".encode("utf-16"), "f.cl:f", "exp_float", "save it as UTF-8"),
        (b"f" + b" " * 2**20, "f.cl:f", "exp_float", "larger than 1024 KiB"),
        (b"f", "f.cl:f", "vload_half", "makes no call on values"),
        (b"f", "f.cl:f", "folding.math_exp_float", "makes no call on values"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused_before_the_run(clverify, content, given, name, cause):
    (clverify.folder / "f.cl").write_bytes(content)
    done = clverify("run", name, "--implementation", given)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_an_edited_function_is_not_resumed(clverify):
    run(clverify, "float mine(float x) { return exp(x); }", "exp_float", "--widths", "1")
    (clverify.folder / "my file.cl").write_text("float mine(float x) { return x; }")
    flags = (
        "--widths=1",
        "--implementation=my file.cl:mine",
        "--results=results.jsonl",
        "--resume",
    )
    assert clverify("run", "exp_float", *SMOKE, *flags).returncode == 2
