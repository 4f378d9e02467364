"""The package declares and uses all that the headers declare, as the C compiler sees it."""

import ast
import ctypes
import dataclasses
import fnmatch
import json
import re
import subprocess

import pytest
from binding import SOURCE, clv
from clverify import _constants, _library, _structs
from conftest import BUILD, ROOT

INCLUDE = "#include <clverify/clverify.h>\n"
STRUCTS = {name: kind for name, kind in vars(_structs).items() if name.startswith("clv_")}
DECLARING = ("_constants.py", "_library.py", "_structs.py")
USES = "".join(p.read_text() for p in SOURCE.glob("clverify/*.py") if p.name not in DECLARING)


# Python reads a result as JSON, and has keywords in place of flags.
ONLY_IN_C = re.compile(
    r"clv_(mismatch|attachment|breach|timing|accuracy|binade|outcome|flag_info|flags?_\w+|verdict"
    r"|verdict_name|skip_cause|contention|bits|worker_main"
    r"|result_(?!destroy|write|read|form|final_status|is_resumed|built_in)\w+)|CLV_MAX_EXPECTED"
)


@pytest.fixture(scope="module")
def declared():
    """By kind, then by name. Enums without a name are under ""."""
    command = ["clang", "-xc", f"-I{ROOT}/include", "-fsyntax-only", "-Xclang", "-ast-dump=json"]
    tree = json.loads(subprocess.check_output([*command, "-"], input=INCLUDE, text=True))
    found = {"RecordDecl": {}, "EnumDecl": {}, "FunctionDecl": {}}
    for node in tree["inner"]:
        name, inner = node.get("name", ""), node.get("inner", [])
        if ONLY_IN_C.fullmatch(name):
            continue
        if node["kind"] == "FunctionDecl" and name.startswith("clv_"):
            found["FunctionDecl"][name] = node["type"]["qualType"]
        elif node["kind"] == "RecordDecl" and name.startswith("clv_") and inner:
            found["RecordDecl"][name] = {f["name"]: f["type"]["qualType"] for f in inner}
        elif node["kind"] == "EnumDecl":
            found["EnumDecl"].setdefault(name, []).extend(value["name"] for value in inner)
    return found


def evaluate(folder, expressions):
    lines = "".join(f'printf("%lld\\n", (long long)({one}));\n' for one in expressions)
    (folder / "values.c").write_text(f"{INCLUDE}#include <stdio.h>\nint main() {{ {lines} }}")
    subprocess.run(["cc", f"-I{ROOT}/include", "values.c"], cwd=folder, check=True)
    return dict(zip(expressions, map(int, subprocess.check_output(folder / "a.out").split())))


def test_sizes_and_offsets_are_the_compilers(tmp_path):
    ours = {}
    for name, struct in STRUCTS.items():
        ours[f"sizeof({name})"] = ctypes.sizeof(struct)
        for field, _ in struct._fields_:
            ours[f"offsetof({name}, {field})"] = getattr(struct, field).offset
            ours[f"sizeof((({name} *)0)->{field})"] = getattr(struct, field).size
    assert len(ours) > 250 and ours == evaluate(tmp_path, list(ours))


def from_c(text):
    """The ctypes type for a C one."""
    text = re.sub(r"const ?|struct ", "", text).strip()
    if function := re.fullmatch(r"(.*?)\(\*\)\((.*)\)", text):
        return ctypes.CFUNCTYPE(*signature(*function.groups()))
    if array := re.fullmatch(r"(.*?)\[(\d+)\](.*)", text):
        return from_c(array[1] + array[3]) * int(array[2])
    if text.endswith("*"):
        target = text[:-1].strip()
        if target == "char":
            return ctypes.c_char_p
        if target in STRUCTS or target.endswith(("*", "_t", "double")):
            return ctypes.POINTER(from_c(target))
        return ctypes.c_void_p
    if text.startswith("clv_"):
        return STRUCTS.get(text, ctypes.c_int if text == "clv_status" else ctypes.c_uint)
    return None if text == "void" else getattr(ctypes, "c_" + re.sub(r"(?<=\d)_t", "", text))


def signature(returned, arguments):
    return (from_c(returned), *(from_c(one) for one in arguments.split(",") if one != "void"))


def test_every_struct_has_its_fields_and_their_types(declared):
    assert STRUCTS.keys() == declared["RecordDecl"].keys()
    for name, fields in declared["RecordDecl"].items():
        theirs = [(field, from_c(kind)) for field, kind in fields.items()]
        assert STRUCTS[name]._fields_ == theirs, name


def test_every_function_has_its_types(declared):
    assert _library.PROTOTYPES.keys() == declared["FunctionDecl"].keys()
    for name, kind in declared["FunctionDecl"].items():
        returned, *arguments = signature(*re.fullmatch(r"(.*?)\((.*)\)", kind).groups())
        returned = _library.Status if kind.startswith("clv_status") else returned
        assert _library.PROTOTYPES[name] == (returned, *arguments), name


def test_every_export_is_called():
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", BUILD / "libclverify.so"])
    exported = set(re.findall(r" T (\w+)", symbols.decode()))
    code = USES + (SOURCE / "clverify/_library.py").read_text()
    made = set(re.findall(r"new\(\s*(?:c\.)?(clv_\w+)", code))
    called = set(re.findall(r"(?:lib|library\(\))\.(clv_\w+)", code))
    called |= {f"{struct}_init" for struct in made}
    for family in _library.FAMILIES:
        function = _library.test_function(family)
        if family.__name__ in made and hasattr(clv.Context, function.removeprefix("clv_")):
            called.add(function)
    assert len(exported) > 60
    assert [name for name in exported - called if not ONLY_IN_C.fullmatch(name)] == []


FACES = {
    "clv_device_info": clv.Device,
    "clv_case_traits": clv.CaseTraits,
    "clv_summary": clv.Summary,
    "clv_fuzz_totals": clv.FuzzTotals,
    "clv_progress": clv.Progress,
    "clv_program_info": clv.Program,
    "clv_reference_block": clv.ReferenceBlock,
}


@pytest.mark.parametrize("name", STRUCTS)
def test_every_field_is_reached(name):
    reached = {"size", "reserved"}
    reached |= {"user", "look_up_user", "should_stop_user"}  # a closure needs no user pointer
    if name in FACES:
        reached |= {field.name for field in dataclasses.fields(FACES[name])}
        reached |= set(re.findall(r"raw\.(\w+)", USES))
    else:
        keywords = {"clv_options": clv.Options, "clv_hooks": clv.Hooks}.get(name)
        reached |= set(keywords.__annotations__ if keywords else ())
        reached |= set(re.findall(r"(?:made|options)\.(\w+)", USES))
        for call in ast.walk(ast.parse(USES)):
            if isinstance(call, ast.Call) and ast.unparse(call).startswith(
                (f"new({name},", f"new(c.{name},")
            ):
                reached |= {keyword.arg for keyword in call.keywords}
    assert {field for field, _ in STRUCTS[name]._fields_} - reached == set()


def test_every_enum_has_its_names(tmp_path, declared):
    enums = {name: values for name, values in declared["EnumDecl"].items() if name}
    statuses = evaluate(tmp_path, enums.pop("clv_status"))
    assert set(statuses.values()) == {0} | {kind.status for kind in clv.Error.__subclasses__()} - {
        None
    }
    tables = {t.c_name: (n, t) for n, t in vars(_constants).items() if hasattr(t, "c_name")}
    assert tables.keys() == enums.keys()
    values = evaluate(tmp_path, sum(enums.values(), []))
    for c_name, (name, table) in tables.items():
        assert list(table.own.values()) == [values[constant] for constant in enums[c_name]]
        for word, constant in zip(table.own, enums[c_name]):
            assert constant.endswith("_" + word.upper())
        assert re.search(rf"\b{name}\b", USES), f"nothing uses {name}"


@pytest.mark.parametrize(
    ("table", "pattern"),
    [
        (_constants.RELATIONAL_FUNCTION, "relational.{}_*"),
        (_constants.INTEGER_FUNCTION, "integer.{}_*int"),
        (_constants.GEOMETRIC_FUNCTION, "geometric.{}_float"),
        (_constants.MATH_FUNCTION, "math.{}_float"),
        (_constants.RANDOM_MODE, "random.{}_0"),
        (_constants.STORAGE_FUNCTION, "storage.{}*"),
        (_constants.ATOMIC_OPERATION, "atomic.*{}*"),
        (_constants.C11_OPERATION, "c11.{}_global_*"),
        (_constants.C11_TYPE, "*_{}"),
        (_constants.LITMUS_SHAPE, "litmus.{}_seq_cst"),
        (_constants.LITMUS_ORDER, "litmus.mp_{}"),
    ],
)
def test_case_names_use_the_words_of_the_constants(table, pattern):
    names = clv.cases()
    assert [word for word in table.own if not fnmatch.filter(names, pattern.format(word))] == []


def test_every_flag_and_limit_has_its_value(tmp_path, declared):
    headers = "".join(path.read_text() for path in ROOT.glob("include/clverify/*.h"))
    macros = re.findall(r"#define (CLV_(?!VERSION_)\w+) [-(\dU]", headers)
    macros = [name for name in macros if not ONLY_IN_C.fullmatch(name)]
    ours = {f"CLV_{name}": value for name, value in vars(_constants).items() if type(value) is int}
    for prefix, bits in (
        ("", _constants.FLAGS),
        ("DEVICE_", _constants.DEVICE_TYPES),
        ("CUSTOM_", _constants.CUSTOM_FLAGS),
    ):
        ours |= {f"CLV_{prefix}{name.upper()}": bit for name, bit in bits.items()}
    assert ours == evaluate(tmp_path, declared["EnumDecl"][""] + macros)
    assert _constants.FLAGS.keys() <= clv.Options.__annotations__.keys()
    assert _constants.CUSTOM_FLAGS.keys() <= clv.Custom.__annotations__.keys()
