"""The static build and the build with no loader, each installed, moved, linked to and run."""

import re
from types import SimpleNamespace

import pytest
from building import RUN, copy_of_tree, shell
from conftest import DRIVERS, ROOT

EXAMPLE = ROOT / "examples/convert.c"
BUILDS = {
    "static": {"STATIC": True, "LOADER": True, "MATH": True, "SESSIONS": True},
    "static-bare": {"STATIC": True, "LOADER": False, "MATH": False, "SESSIONS": True},
    "shared-bare": {"STATIC": False, "LOADER": False, "MATH": False, "SESSIONS": True},
    "no-sessions": {"STATIC": False, "LOADER": False, "MATH": False, "SESSIONS": False},
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return copy_of_tree(tmp_path_factory.mktemp("options"))


@pytest.fixture(scope="module", params=BUILDS)
def built(request, tree, tmp_path_factory):
    """The builds take turns in one folder."""
    options, folder = BUILDS[request.param], tmp_path_factory.mktemp("prefix")
    flags = " ".join(f"-DCLVERIFY_{name}={int(is_on)}" for name, is_on in options.items())
    shell(f"cmake -B build -DCMAKE_INSTALL_LIBDIR=lib {flags} && cmake --build build", tree)
    shell(f"cmake --install {tree}/build --prefix first && mv first moved", folder)
    return SimpleNamespace(prefix=folder / "moved", folder=tree / "build", **options)


def skip_without_the_program(built):
    if not built.SESSIONS:
        pytest.skip("this build has no program")


def needed(path):
    return set(re.findall(r"NEEDED.*\[lib(\w+)", shell(f"readelf -d {path}", "/")))


def check_harness(clverify, built, path):
    assert ("clverify" in needed(path)) != built.STATIC
    assert ("OpenCL" in needed(path)) == built.LOADER
    environment = clverify.environment(LD_LIBRARY_PATH=built.prefix / "lib")
    assert ": pass" in shell(str(path), clverify.folder, environment)


@pytest.mark.parametrize("flag", ["", "--static"])
def test_pkg_config_gives_what_a_harness_needs(clverify, built, flag):
    pkg_config = f"PKG_CONFIG_PATH={built.prefix}/lib/pkgconfig pkg-config"
    flags = shell(f"{pkg_config} {flag} --cflags --libs clverify", "/").split()
    assert ("-lmpfr" in flags) == ("-lsleef" in flags) == built.MATH
    shell(f"cc {EXAMPLE} {' '.join(flags)}", clverify.folder)
    check_harness(clverify, built, clverify.folder / "a.out")


def test_the_cmake_package_gives_what_a_harness_needs(clverify, built):
    (clverify.folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\n"
        "project(harness C)\n"
        "find_package(clverify 1 REQUIRED)\n"
        "find_package(clverify 1 REQUIRED)\n"
        f"add_executable(harness {EXAMPLE})\n"
        "target_link_libraries(harness clverify::clverify)\n"
    )
    shell(f"cmake -B b -DCMAKE_PREFIX_PATH={built.prefix} && cmake --build b", clverify.folder)
    check_harness(clverify, built, clverify.folder / "b/harness")


def test_a_harness_finds_its_worker_or_is_told_why_not(clverify, built):
    flags = f"$(PKG_CONFIG_PATH={built.prefix}/lib/pkgconfig pkg-config --cflags --libs clverify)"
    shell(f"cc {ROOT}/examples/nightly.c {flags} && touch known.csv", clverify.folder)
    crashing = clverify.planted("kernel-crash")
    environment = clverify.environment(LD_LIBRARY_PATH=built.prefix / "lib", **crashing)
    output = shell("./a.out 2>&1", clverify.folder, environment, 1 if built.SESSIONS else 2)
    assert ("4 passed, 0 failed" if built.SESSIONS else "CLVERIFY_SESSIONS") in output


def test_the_program_runs_a_driver_that_is_not_registered(clverify, built):
    skip_without_the_program(built)
    environment = clverify.environment(OCL_ICD_VENDORS=clverify.folder)
    driver = DRIVERS["pocl"].read_text().strip()
    command = f"{built.prefix}/bin/clverify {RUN} --opencl-library {driver}"
    assert "1 pass" in shell(command, clverify.folder, environment)


def test_the_library_has_just_the_chosen_dependencies(built):
    library = "libclverify.a" if built.STATIC else "-D libclverify.so"
    used = shell(f"nm --undefined-only {library}", built.prefix / "lib")
    assert bool(re.search(r" cl[A-Z]", used)) == built.LOADER
    assert built.MATH or not re.search(r" (mpfr|Sleef)_", used)
    assert bool(re.search(r" (json|pcre2)_", used)) == built.SESSIONS
    assert (built.prefix / "lib/libclverify.so").exists() != built.STATIC


def test_a_harness_may_use_every_internal_name_for_itself(clverify, built):
    objects = shell("find . -name '*.o' -path './CMakeFiles/*'", built.folder / "src").split()
    listed = shell(f"nm --extern-only --defined-only {' '.join(objects)}", built.folder / "src")
    headers = "".join(path.read_text() for path in ROOT.glob("include/clverify/*.h"))
    exports = re.findall(r"(clv_\w+)\(", headers)
    internals = set(re.findall(r" [A-Z] ([a-z]\w+)\n", listed)) - {*exports, "main"}
    assert len(internals) > 100
    (clverify.folder / "names.c").write_text("".join(f"int {name} = 1;\n" for name in internals))
    flags = f"$(PKG_CONFIG_PATH={built.prefix}/lib/pkgconfig pkg-config --cflags --libs clverify)"
    shell(f"cc {EXAMPLE} names.c {flags}", clverify.folder)
    check_harness(clverify, built, clverify.folder / "a.out")


def test_the_deb_depends_on_what_the_build_uses(tmp_path, built):
    shell(f"cpack -B {tmp_path}", built.folder)
    depends = shell("dpkg-deb --field *.deb Depends", tmp_path)
    assert ("opencl" in depends) == built.LOADER
    assert ("libmpfr-dev" in depends) == ("mpfr" in depends) == ("sleef" in depends) == built.MATH


def test_math_is_judged_or_else_skipped(clverify, built):
    skip_without_the_program(built)
    command = f"{built.prefix}/bin/clverify run math.exp_float --level smoke --widths 1"
    output = shell(command, clverify.folder, clverify.environment(), 0 if built.MATH else 77)
    assert ("1 pass" if built.MATH else "1 skip") in output
    given = f"{command} --input 0x3f800000"
    shell(given, clverify.folder, clverify.environment(), 0 if built.MATH else 77)


def test_math_gives_the_same_results_without_sleef(clverify, tree, full_check):
    flags = "-DCLVERIFY_SLEEF=0 -DCLVERIFY_MATH=1 -DCLVERIFY_SESSIONS=1 -DCLVERIFY_STATIC=0"
    shell(f"cmake -B build {flags} -DCLVERIFY_LOADER=1 && cmake --build build", tree)
    assert needed(tree / "build/libclverify.so") & {"mpfr", "sleef"} == {"mpfr"}
    names = "sin_float sinpi_float exp_double pow_double tanh_float"
    names += " tan_double erfc_float rootn_float sincos_double cbrt_double" if full_check else ""
    arguments = (*(f"math.{name}" for name in names.split()), "--level", "quick", "--widths", "4")

    def results():
        cases = clverify.run(*arguments, "--samples", "2^15").cases
        return {
            name: (case["verdict"], case["inputs"], case["mismatch_count"], case.get("notes"))
            + tuple((kept["rule"], kept["input"], kept["got"]) for kept in case["mismatches"])
            for name, case in cases.items()
        }

    usual = results()
    clverify.path = tree / "build/clverify"
    assert results() == usual
    assert {result[0] for result in usual.values()} == {"pass", "fail"}
