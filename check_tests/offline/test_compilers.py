"""--compile spir-v and binary: the compiler's convention, its faults, its cache and reproducers."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BUILD, ROOT

VENDOR = [sys.executable, str(Path(__file__).with_name("vendor_compiler.py"))]
PROGRAM = ("--compilation-program", shlex.join(VENDOR))
SMALL = ("--level", "smoke", "--widths", "1")
DRIVER = {"spir-v": "pocl7", "binary": "pocl"}
COMPILE_EXPORTED = ROOT / "examples/ci/compile-exported.sh"


@pytest.fixture
def run(clverify):
    """Also holds each run to leaving no temporary file."""
    scratch = clverify.folder / "temporary files"
    scratch.mkdir()

    def run_offline(form, *arguments, defect="", driver=None, **variables):
        variables |= {"DEFECT": defect, "TMPDIR": str(scratch)}
        driver = driver or DRIVER[form]
        done = clverify.run("--compile", form, *arguments, driver=driver, env=variables)
        assert list(scratch.glob("clverify*")) == []
        return done

    return run_offline


def calls(clverify):
    file = clverify.folder / "calls"
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


def verdicts(done):
    return [case["verdict"] for case in done.cases.values()]


def reproduce(clverify, case, driver, **variables):
    """The reproducer's text and its exit status."""
    path = clverify.folder / case["mismatches"][0]["reproducer"]
    build = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", path, "-lOpenCL"]
    subprocess.run(build, cwd=clverify.folder, check=True)
    environment = clverify.environment(driver, **variables)
    done = subprocess.run("./a.out", cwd=clverify.folder, env=environment)
    return path.read_text(), done.returncode


@pytest.mark.parametrize("isolation", [(), ("--in-process",)])
def test_spir_v_gives_the_driver_no_source(run, isolation):
    layer = {"OPENCL_LAYERS": str(BUILD / "libclverify_faults.so"), "CLVERIFY_POSE": "no-compiler"}
    assert verdicts(run("spir-v", "int_rte_float", *SMALL, *isolation, **layer)) == ["pass"]


def test_a_device_without_a_compiler_takes_binaries_in_the_language_that_it_claims(run, clverify):
    layer = clverify.planted("") | {"CLVERIFY_POSE": "no-compiler"}
    cases = ("int_rte_float", "c11.load_global_int", *SMALL)
    assert verdicts(run("binary", *cases, *PROGRAM, **layer)) == ["pass", "pass"]
    assert any("-cl-std=CL3.0" in call["options"] for call in calls(clverify))
    refused = clverify.run(*cases, env=layer)
    assert verdicts(refused) == ["error", "error"] and "--compile binary" in refused.stdout


@pytest.mark.parametrize("form", DRIVER)
def test_the_program_is_called_as_the_khronos_suite_calls_it(run, clverify, form):
    options = "-DA=1 -DB='$(true);2'"
    done = run(form, "int_rte_float", *SMALL, *PROGRAM, "--build-options", options)
    (call,) = calls(clverify)
    assert verdicts(done) == ["pass"]
    assert call["mode"] == form and call["options"] == ["-w", "-DA=1", "-DB=$(true);2"]
    assert call["output"].endswith(".spv64") == (form == "spir-v")
    comment, *lines = call["info"].splitlines()
    info = dict(line.removeprefix("CL_DEVICE_").split("=", 1) for line in lines)
    assert comment.startswith("#") and info.pop("NAME") == f'"{done.header["device"]}"'
    assert (info.pop("ADDRESS_BITS"), info.pop("IMAGE_SUPPORT")) == ("64", "1")
    assert set(info) == {"EXTENSIONS", "VERSION"} | ({"IL_VERSION"} if form == "spir-v" else set())


@pytest.mark.parametrize(
    "form, defect, cause",
    [
        ("spir-v", "refuses", "internal compiler error"),
        ("spir-v", "writes-nothing", "wrote nothing"),
        ("spir-v", "writes-junk", "is not SPIR-V"),
        ("spir-v", "cuts-short", "is cut short"),
        ("spir-v", "mixes-up", "of another source"),
        ("spir-v", "imports", "leaves the function lost undefined"),
        ("spir-v", "writes-no-ids", "is not valid: spirv-val"),
        ("spir-v", "hangs", "made no progress"),
        ("binary", "writes-junk", "no binary for this device"),
        ("binary", "mixes-up", "has no kernel"),
    ],
)
def test_a_compilers_fault_is_an_error_and_not_the_drivers(run, form, defect, cause):
    if "spirv-val" in cause and not shutil.which("spirv-val"):
        pytest.skip("spirv-val is not installed")
    timeout = ("--timeout", "8") if defect == "hangs" else ()
    done = run(form, "int_rte_float", *SMALL, *PROGRAM, *timeout, defect=defect)
    case = done.cases["int_rte_float"]
    assert (done.returncode, case["verdict"]) == (2, "error")
    assert "offline compiler" in case["message"] and cause in case["message"]


def test_a_refused_kernel_costs_only_its_own_case(run):
    done = run("spir-v", "int_rt[epz]_float", *SMALL, *PROGRAM, defect="refuses-rtp")
    assert verdicts(done) == ["pass", "error", "pass"]


def test_a_compiler_that_builds_nothing_is_not_tried_on_every_kernel(run, clverify):
    done = run("spir-v", "int_rt?_float", "--level", "smoke", *PROGRAM, defect="refuses")
    assert verdicts(done) == ["error"] * 4 and len(calls(clverify)) == 2


@pytest.mark.parametrize(
    "form, pose, call",
    [
        ("spir-v", "", "clCreateProgramWithIL("),
        ("spir-v", "il-by-extension", '"clCreateProgramWithILKHR"'),
        ("binary", "", "clCreateProgramWithBinary("),
    ],
)
def test_a_reproducer_holds_the_module_that_ran(run, clverify, form, pose, call):
    layer = clverify.planted("") | {"CLVERIFY_POSE": pose}
    arguments = ("int_rte_float", *SMALL, *PROGRAM, "--reproducers", "bugs")
    case = run(form, *arguments, defect="miscompiles", **layer).cases["int_rte_float"]
    text, status = reproduce(clverify, case, DRIVER[form])
    assert (case["verdict"], status) == ("fail", 1) and call in text
    assert "clCreateProgramWithSource" not in text and "convert_int_rte(" in text


@pytest.mark.parametrize(
    "arguments, driver, cause",
    [
        ("--compile spir-v", "pocl", "takes no SPIR-V"),
        ("--compile binary", "pocl", "needs the vendor's --compilation-program"),
        ("--compile ptx", "pocl", "give source, spir-v or binary"),
        ("--compilation-program cc", "pocl", "need --compile"),
        ("--compile spir-v --spirv-validator absent", "pocl7", "validator is missing"),
        ("--compile binary --compilation-program absent", "pocl", 'cannot run "absent"'),
        (
            "--compile binary --compilation-cache-mode force-read --compilation-cache-path absent",
            "pocl",
            "absent is no folder",
        ),
    ],
)
def test_what_is_missing_is_named(clverify, arguments, driver, cause):
    done = clverify("run", "int_rte_float", *SMALL, *arguments.split(), driver=driver)
    assert done.returncode == 2 and cause in done.stdout + done.stderr


def test_the_default_compiler_says_how_to_get_it(clverify):
    done = clverify("run", "int_rte_float", "--compile=spir-v", driver="pocl7", env={"PATH": "/"})
    assert done.returncode == 2 and "install clang-15 and llvm-spirv-15" in done.stderr


def cache(mode):
    return ("--compilation-cache-path", "the cache", "--compilation-cache-mode", mode)


def test_each_mode_of_the_cache(run, clverify):
    def compiles(mode, *more):
        before = len(calls(clverify))
        done = run("spir-v", "int_rte_float", *SMALL, *PROGRAM, *cache(mode), *more)
        return len(calls(clverify)) - before, *verdicts(done)

    assert compiles("dump-cl-files") == (0, "unjudged")
    assert compiles("force-read") == (0, "error")
    assert compiles("compile-if-absent") == (1, "pass")
    assert compiles("compile-if-absent") == compiles("force-read") == (0, "pass")
    assert compiles("force-read", "--relaxed-math") == (0, "error")
    (module,) = clverify.folder.glob("the cache/*.spv64")
    module.write_bytes(module.read_bytes()[:400])
    assert compiles("compile-if-absent") == (0, "error")
    assert compiles("overwrite") == (1, "pass")


@pytest.mark.parametrize("form", DRIVER)
def test_exported_programs_come_back_and_serve_a_replay(run, clverify, form):
    cases = ("int_rt[ez]_float", "folding.conversion_int_rte_float", "device.threads")
    cases += ("--level", "smoke", "--widths", "1,2", "--threads", "2")
    assert run(form, *cases, *cache("dump-cl-files")).returncode == 0
    elsewhere = shutil.move(clverify.folder / "the cache", clverify.folder / "else-where")
    environment = clverify.environment(DRIVER[form], DEFECT="miscompiles")
    command = [COMPILE_EXPORTED, elsewhere, form, *VENDOR]
    subprocess.run(command, cwd=clverify.folder, env=environment, check=True)
    shutil.move(elsewhere, clverify.folder / "the cache")

    done = run(form, *cases, *cache("force-read"))
    assert verdicts(done) == ["pass", "fail", "pass", "fail"]
    for name in ("int_rte_float", "conversion_int_rte_float"):
        replay = shlex.split(done.cases[name]["mismatches"][-1]["replay"])
        assert verdicts(clverify.run(*replay[2:], driver=DRIVER[form])) == ["fail"]
    one_input = ("int_rte_float", *SMALL, "--input", "0x3fc00000")
    assert verdicts(run(form, *one_input, *cache("force-read"))) == ["fail"]


def test_the_cache_serves_fewer_widths_of_a_case_with_several_programs(run, clverify):
    case = ("folding.integer_rotate_int", "--level", "exhaustive", *PROGRAM)
    assert verdicts(run("spir-v", *case, *cache("compile-if-absent"))) == ["pass"]
    assert len(list(clverify.folder.glob("the cache/*.spv64"))) == 3
    assert verdicts(run("spir-v", *case, "--widths", "4", *cache("force-read"))) == ["pass"]


def test_clang_compiles_an_export_by_itself(run, clverify):
    cases = ("int_rte_float", "c11.load_global_int", *SMALL)
    run("spir-v", *cases, *cache("dump-cl-files"))
    subprocess.run([COMPILE_EXPORTED, "the cache"], cwd=clverify.folder, check=True)
    assert verdicts(run("spir-v", *cases, *cache("force-read"))) == ["pass", "pass"]


@pytest.mark.parametrize("more", [(), cache("compile-if-absent")])
def test_a_crash_is_narrowed_down_to_a_module(run, clverify, more):
    name = "folding.conversion_int_sat_rte_float"  # PoCL 3.1 traps on a literal NaN
    done = run("binary", name, *SMALL, *PROGRAM, *more, "--reproducers", "bugs")
    (case,) = done.cases.values()
    text, status = reproduce(clverify, case, "pocl")
    assert case["verdict"] == "crash" and status != 0 and "clCreateProgramWithBinary(" in text


def test_fuzzing_goes_through_spir_v(clverify):
    arguments = ("random.expression_1", "--compile", "spir-v", *PROGRAM)
    done = clverify("fuzz", *arguments, driver="pocl7")
    assert re.search(r"kernels: 1\b", done.stdout) and calls(clverify), done.stdout + done.stderr


def test_the_stand_in_takes_the_suites_flags(clverify):
    def conversions(mode):
        flags = ("--compilation-mode", mode, *PROGRAM, *cache("overwrite"))
        arguments = ("conversions", "-w", "-1", *flags, "--disable-spirv-validation")
        return clverify("cts", *arguments, "int_rte_float", driver="pocl7").returncode

    assert conversions("online") == 0 and not calls(clverify)
    assert conversions("spir-v") == 0 and list(clverify.folder.glob("the cache/*.spv64"))
