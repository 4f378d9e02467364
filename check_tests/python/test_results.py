"""Devices, families, options and results."""

import gc
import json
import math
import pickle
import re

import pytest
from binding import SMALL, clv, context, output_of, pocl, round_to_zero
from clverify._options import c_options


def test_the_catalogue_needs_no_driver(clverify):
    assert clv.cases() == clverify("list").stdout.split()
    assert clv.cases(["int_float", "isnan_half"]) == [
        "conversion.int_float",
        "relational.isnan_half",
    ]
    assert f"clverify {clv.version()}\n" == clverify("--version").stdout
    assert list(clv.rules())[:2] == ["overrun", "unwritten"] and "NaN" in clv.rules()["sat-nan"]
    assert clv.is_waived("sat-nan:int_*", "conversion.int_sat_float", "sat-nan")
    assert not clv.is_waived("sat-nan:int_*", "conversion.long_sat_float", "sat-nan")
    with pytest.raises(clv.InvalidArgumentError, match="int_float"):
        clv.cases("int_flaot")


def test_a_device_is_chosen_in_each_way(pocl):
    (device,) = clv.devices()
    assert device.types == ("cpu",) and device.has_double is True and device.index == 0
    assert "cl_khr_fp64" in device.extensions and device.name in repr(device)
    assert json.loads(json.dumps(device.to_dict()))["vendor"] == device.vendor
    for choice in (None, 0, "cpu", device, device.name[:4].upper()):
        assert clv.Context(choice).device.name == device.name
    with pytest.raises(clv.NoDeviceError) as caught:
        clv.Context(7)
    assert caught.value.status == -5 and device.name in str(caught.value)


def test_a_result_is_true_only_if_it_passed(context):
    assert context.test_case("int_rte_float", **SMALL)
    assert not context.test_case("int_rte_half", **SMALL)
    assert not context.test_case("int_rte_float", build_only=True, **SMALL)
    context.set_hooks(edit_program=round_to_zero)
    assert not context.test_case("int_rte_float", **SMALL)
    with pytest.raises(TypeError, match=r"all\(run\)"):
        bool(context.run("int_rte_float"))


def test_a_forked_child_is_told_to_use_spawn(clverify):
    script = """
        import os
        context = clverify.Context()
        if os.fork() == 0:
            test = lambda: context.test_case("int_float")
            for call in (clverify.devices, clverify.Context, test):
                try:
                    call()
                except clverify.NotSupportedError as error:
                    print(error)
            raise SystemExit
        assert os.wait()[1] == 0 and context.test_case("int_float", level="smoke", widths=1)
        """
    assert output_of(clverify, script).count('start it by "spawn"') == 3


def test_a_missing_library_is_named_and_import_still_works(clverify):
    script = "try: clverify.cases()\nexcept clverify.LibraryError as error: print(error)"
    assert "/missing.so" in output_of(clverify, script, CLVERIFY_LIBRARY="/missing.so")


@pytest.mark.parametrize(
    ("family", "arguments", "keywords", "name"),
    [
        (
            "conversion",
            ("int", "float"),
            {"saturate": True, "rounding": "rte"},
            "int_sat_rte_float",
        ),
        ("relational", ("less_equal", "short"), {}, "less_equal_short"),
        ("integer", ("mad_sat", "ushort"), {}, "mad_sat_ushort"),
        ("geometric", ("dot", "float"), {"ftz": True}, "dot_float_ftz"),
        ("atomic", ("min", "uint"), {"space": "local", "spelling": "atom"}, "atom_min_local_uint"),
        ("atomic", ("add_index",), {}, "add_index"),
        ("c11", ("init", "size_t"), {"space": "local"}, "init_local_size_t"),
        ("litmus", ("2plus2w", "acq_rel_fences"), {}, "2plus2w_acq_rel_fences"),
        ("math", ("exp", "float"), {"form": "half"}, "half_exp_float"),
        ("storage", ("vstore_half", "double"), {"rounding": "rtz"}, "vstore_half_rtz_double"),
    ],
)
def test_each_family_has_its_call(context, family, arguments, keywords, name):
    result = getattr(context, f"test_{family}")(*arguments, **keywords, **SMALL)
    assert result.name == result.case == f"{family}.{name}"
    assert result.passed and not result.failed and result.inputs > 0, result


def test_a_skip_says_why(context):
    result = context.test_case("int_half")
    assert result.skipped and not result.passed and "half" in result.message


def test_a_failure_outlives_its_context_and_can_be_replayed(pocl):
    with clv.Context(edit_program=round_to_zero) as broken:
        result = broken.test_case("int_sat_rte_float", level="smoke", widths=4)
        first = result.mismatches[0]
        again = broken.test_case(result.name, inputs=[first.vector], widths=first.width)
    del broken
    gc.collect()
    assert result.failed and result.mismatch_count == sum(b.count for b in result.breaches)
    (x,), (expected,), (got,) = first.input, first.expected, first.got
    assert (expected.number, got.number) == (round(x.number), math.trunc(x.number))
    assert first.is_replayable and x in [m.input[0] for m in again.mismatches]
    assert "int main(" in first.reproducer
    assert re.fullmatch(r"<Result .*int_sat_rte_float.*fail.*>", repr(result))
    assert f"input {x.hex} ({x.text})" in repr(first) and x.hex in str(result)
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and copy.to_dict() == result.to_dict()


def test_values_know_their_types():
    assert repr(clv.Value(0xFF, "char")) == "0xff (-1)" and clv.Value(0xFF, "uchar").number == 255
    assert clv.Value(0x3E00, "half").number == 1.5 and clv.Value(1, "double").hex == f"0x{1:016x}"
    assert clv.type_size("ushort") == 2
    with pytest.raises(ValueError, match="256"):
        clv.Value(256, "char")


def without(record, *keys):
    if isinstance(record, dict):
        return {key: without(value, *keys) for key, value in record.items() if key not in keys}
    return [without(item, *keys) for item in record] if isinstance(record, list) else record


def shape(record):
    """Keys and types alone, for what differs from run to run."""
    if isinstance(record, dict):
        return {key: shape(value) for key, value in record.items()}
    return shape(record[0]) if isinstance(record, list) and record else type(record)


@pytest.mark.parametrize(
    ("driver", "names", "keys"),
    [
        ("rusticl", ["int_sat_float", "int_double", "add_index"], "breaches message contended"),
        ("pocl", ["fract_float", "mp_seq_cst", "exp_float"], "timings outcomes accuracy"),
    ],
)
def test_to_dict_is_the_results_files_line(clverify, driver, names, keys):
    script = f"""
        import json
        run = clverify.Context().run({names}, level="smoke", widths=(1, 2), time_kernels=True)
        print(json.dumps([result.to_dict() for result in run], allow_nan=False))"""
    output = output_of(clverify, script, driver)
    ours = json.loads(output, parse_float=lambda text: float(f"{float(text):.6g}"))  # as the file
    done = clverify.run(*names, "--level=smoke", "--widths=1,2", "--timing", driver=driver)
    assert len(ours) == len(done.cases) and set(keys.split()) <= set().union(*ours)
    for our, their in zip(ours, done.cases.values()):
        varying = ["seconds", "timings"]
        if "contended" in our:
            varying += ["contended", "outcomes", "inputs"]
            our, their = without(our, "notes"), without(their, "notes")
        assert without(our, *varying) == without(their, *varying)
        assert [shape(our.get(key)) for key in varying] == [shape(their.get(k)) for k in varying]


def test_options_reach_their_fields():
    made = c_options(
        {
            "level": "quick",
            "seed": 2**64 - 1,
            "samples": None,
            "widths": range(2, 5),
            "verify": "in-place",
            "language": "1.2",
            "no_half": True,
            "no_double": False,
            "waivers": "sat-nan",
            "inputs": [5, (1, [2, 3])],
            "build_options": "-w",
        }
    )
    gc.collect()
    assert (made.level, made.seed, made.samples, made.widths) == (2, 2**64 - 1, 0, 0b11100)
    assert (made.verify, made.language, made.flags, made.build_options) == (2, 120, 8, b"-w")
    assert made.waivers[: made.waiver_count] == [b"sat-nan"]
    first, second = made.inputs[: made.input_count]
    assert (first.operand_count, first.width, first.bits[0][0]) == (1, 0, 5)
    assert (second.width, second.bits[0][:2], second.bits[1][:2]) == (2, [1, 1], [2, 3])


def test_options_change_the_run(context):
    assert context.test_case("int_float", samples=50, **SMALL).inputs <= 50
    assert context.test_case("int_double", no_double=True).skipped
    assert context.test_case("int_float", build_only=True, **SMALL).verdict == "unjudged"


@pytest.mark.parametrize(
    ("options", "kind", "told"),
    [
        ({"levle": "smoke"}, TypeError, "no option 'levle'"),
        ({"level": "fast"}, ValueError, "smoke, quick"),
        ({"samples": -1}, ValueError, "samples cannot be -1"),
        ({"threads": 2**32}, ValueError, "threads cannot be"),
        ({"seed": 1.5}, TypeError, "seed must be an integer"),
        ({"widths": []}, ValueError, "widths cannot be"),
        ({"widths": [5]}, ValueError, "widths cannot be"),
        ({"inputs": []}, ValueError, "inputs is empty"),
        ({"inputs": [1.5]}, TypeError, "bit pattern"),
        ({"inputs": [[[1, 2], [1, 2, 3]]]}, ValueError, "as many in each list"),
        ({"inputs": [2**40]}, clv.InvalidArgumentError, "float"),
        ({"build_options": "-w\0-x"}, ValueError, "zero byte"),
        ({"language": "new"}, ValueError, "language cannot be"),
        ({"waivers": ["no-such-rule"]}, clv.InvalidArgumentError, "no-such-rule"),
    ],
)
def test_a_bad_option_is_named_before_anything_runs(context, options, kind, told):
    with pytest.raises(kind, match=told):
        context.run("int_float", **options)


def test_a_case_that_does_not_exist_is_refused(context):
    with pytest.raises(clv.InvalidArgumentError, match="dest cannot be 'quad'"):
        context.test_conversion("quad", "float")
    with pytest.raises(clv.InvalidArgumentError, match="sat"):
        context.test_conversion("float", "int", saturate=True)


def test_oclgrind_runs_from_python(clverify):
    script = "print(clverify.Context().test_case('uchar_char', level='smoke', widths=2).verdict)"
    assert output_of(clverify, script, "oclgrind") == "pass\n"


def test_a_case_tells_what_it_needs_and_costs():
    traits = clv.case_traits(["half_sin_float", "sin_half", "int_sat_rte_double", "pow_double"])
    assert "half" not in traits["math.half_sin_float"].types
    assert "half" in traits["math.sin_half"].types
    assert traits["math.pow_double"].milliseconds[3] > 10 * traits["math.sin_half"].milliseconds[3]
    conversion = traits["conversion.int_sat_rte_double"]
    assert (conversion.grid_from, conversion.grid_to) == ("double", "int")
    assert "conversion.int_double" in clv.cases(conversion.cell_pattern)
    assert traits["math.sin_half"].grid_from is None


def test_every_rule_names_its_part_of_the_specification():
    sections = clv.rule_sections()
    assert sections.keys() == clv.rules().keys()
    assert [rule for rule, section in sections.items() if not section.startswith("OpenCL")] == []
