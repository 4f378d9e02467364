"""Uses an installed copy, moved from where it was installed, as a user would."""

import re

import pytest
from conftest import BUILD, ROOT
from installed import STRICT, shell

pytest_plugins = ["installed"]


def text_of_headers(prefix):
    return "".join(path.read_text() for path in (prefix / "include/clverify").iterdir())


def test_a_cxx_project_finds_the_cmake_package(tmp_path, prefix):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\n"
        "project(user CXX)\n"
        "find_package(clverify 1 REQUIRED)\n"
        "add_executable(user user.cpp)\n"
        "target_compile_options(user PRIVATE -std=c++11 -pedantic -Wall -Wextra -Werror)\n"
        "target_link_libraries(user clverify::clverify)\n"
    )
    headers = text_of_headers(prefix)
    structs = re.findall(r"#define (CLV_\w+)_INIT", headers)
    uses = "".join(f"{{ {name.lower()} s = {name}_INIT; (void)s; }}" for name in structs)
    (tmp_path / "user.cpp").write_text(
        f"#include <clverify/clverify.h>\nint main() {{ {uses} return !clv_version(); }}\n"
    )
    shell(
        f"cmake -B build -DCMAKE_PREFIX_PATH='{prefix}' && cmake --build build && build/user",
        tmp_path,
    )


def passed_enums(headers):
    """Those that a function or a hook takes or gives."""
    code = re.sub(r"/\*.*?\*/|typedef enum .*?;\n", "", headers, flags=re.DOTALL)
    return [n for n in re.findall(r"typedef enum (\w+)", headers) if re.search(rf"\b{n}\b", code)]


@pytest.mark.parametrize("flags", ["", "-fshort-enums"])
def test_in_cxx_an_enum_holds_a_later_releases_value(tmp_path, prefix, flags):
    """Braces take an integer only for an enum with a stated base, and only if it fits."""
    enums = passed_enums(text_of_headers(prefix))
    assert "clv_status" in enums and "clv_verdict" in enums
    uses = "".join(f"static_assert({name}{{1000}} == 1000);" for name in enums)
    (tmp_path / "later.cpp").write_text(f"#include <clverify/clverify.h>\n{uses}\n")
    shell(f"c++ -std=c++17 {flags} -I'{prefix}/include' -fsyntax-only later.cpp", tmp_path)


def test_short_enums_change_no_struct_and_no_value(tmp_path, prefix, use):
    headers = text_of_headers(prefix)
    structs = re.findall(r"typedef struct (\w+) \{", headers)
    sizes = "".join(f'printf("%zu ", sizeof({name}));' for name in structs)
    are_bytes = " && ".join(f"sizeof({name}) == 1" for name in passed_enums(headers))
    (tmp_path / "sizes.c").write_text(
        "#include <clverify/clverify.h>\n#include <stdio.h>\n"
        f"int main(void) {{ {sizes} puts(clv_status_name(clv_options_init(NULL, 0)));\n"
        f'return puts({are_bytes} ? "short" : "long") < 0; }}\n'
    )
    build = f"cc {STRICT} '{tmp_path}/sizes.c' $(pkg-config --cflags --libs clverify) -o sizes"
    usual = use(f"{build} && ./sizes")
    assert "clv_options" in structs and usual.endswith("CLV_EINVAL\nlong\n")
    assert use(f"{build} -fshort-enums && ./sizes") == usual.replace("long", "short")


def test_the_program_finds_its_library(prefix):
    assert shell("bin/clverify list int_float", prefix) == "conversion.int_float\n"


def test_just_the_declared_functions_are_exported(prefix, libraries):
    headers = text_of_headers(prefix)
    declared = set(re.findall(r"^CLV_API [^(]*?(clv_\w+)\(", headers, re.MULTILINE))
    symbols = shell("nm -D --defined-only libclverify.so", libraries)
    assert set(re.findall(r" [^A] (\w+)", symbols)) == declared
    assert "[libclverify.so.1]" in shell("readelf -d libclverify.so", libraries)


def test_each_declaration_says_who_owns_what_and_which_threads_may_call(prefix):
    headers = text_of_headers(prefix)
    groups = re.findall(r"/\*((?:(?!\*/).)*)\*/\n((?:CLV_API [^;]*;\n)+)", headers, re.DOTALL)
    assert sum(code.count("CLV_API") for _, code in groups) == headers.count("\nCLV_API ")
    for comment, code in groups:
        words = " ".join(comment.lower().replace("\n *", " ").split())
        assert re.search("any thread|a call on the context", words), code
        if re.search(r"\*clv_\w+\(|\*\*", code):
            assert re.search("owned by|static string|the caller destroys|clv_free", words), code


def test_a_count_bounds_the_accessor_of_its_name(prefix):
    """A size_t is the length of a list; a uint64_t is a tally, which no loop may take for one."""
    header = (prefix / "include/clverify/result.h").read_text()
    indexed = set(re.findall(r"(clv_result_\w+)\(const clv_result \*result, size_t", header))
    lengths = set(re.findall(r"size_t (clv_result_\w+)_count\(", header))
    tallies = set(re.findall(r"uint64_t (clv_result_\w+)_count\(", header))
    assert "clv_result_kept" in lengths and lengths <= indexed
    assert "clv_result_mismatch" in tallies and not tallies & indexed


RUDE = "getenv printf puts stdout stderr exit _exit abort fork signal sigaction setlocale"
EXCUSED = {
    "os/linux/monitor.c": {"_exit", "fork", "signal"},  # these four run in the worker alone
    "os/linux/capture.c": {"stdout"},
    "os/linux/trace.c": {"sigaction", "signal"},
    "session/worker.c": {"exit"},
    "os/linux/commands.c": {"_exit", "fork", "signal"},  # all but fork in its own child
    "os/linux/files.c": {"getenv"},  # TMPDIR
    "report/reports.c": {"stdout"},  # where the harness names it as the file
    "results/files.c": {"stdout"},
}


def test_the_library_is_a_good_guest():
    objects = BUILD / "src/CMakeFiles/clverify_objects.dir"
    found = {}
    for name, symbol in re.findall(r"(\S+)\.o: +U (\w+)", shell("nm -A */*.o */*/*.o", objects)):
        if symbol in RUDE.split() and (ROOT / "src" / name).exists():
            found.setdefault(name, set()).add(symbol)
    assert found == EXCUSED


def test_it_has_the_manual_and_the_examples(prefix):
    folder = prefix / "share/doc/clverify"
    links = re.findall(r"\]\(((?:docs|examples)/[\w.]+)", (folder / "README.md").read_text())
    assert "docs/guide.md" in links and "examples/nightly.c" in links
    assert [link for link in links if not (folder / link).exists()] == []
