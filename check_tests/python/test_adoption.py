"""A harness's own OpenCL objects and entry points."""

import ctypes
import gc
import os

import pytest
from binding import SMALL, clv, output_of, pocl, round_to_zero
from conftest import DRIVERS


@pytest.fixture
def cl(pocl):
    if os.environ.get("CLVERIFY_REQUIRE_DRIVERS"):
        return __import__("pyopencl")
    return pytest.importorskip("pyopencl")


@pytest.fixture
def theirs(cl):
    return cl.Context(cl.get_platforms()[0].get_devices()[:1])


def test_a_pyopencl_context_is_used_retained_and_released(cl, theirs):
    queue, used = cl.CommandQueue(theirs), set()
    before = queue.reference_count
    with clv.Context.from_pyopencl(
        theirs, queue=queue, edit_program=lambda program: used.add(program.context)
    ) as context:
        assert queue.reference_count == before + 1
        assert context.device.name == theirs.devices[0].name
        assert context.test_case("int_float", **SMALL).passed
    assert used == {theirs.int_ptr} and queue.reference_count == before


def test_the_adopted_context_outlives_pyopencls(cl):
    device = cl.get_platforms()[0].get_devices()[0]
    context = clv.Context.from_pyopencl(cl.Context([device]), device)
    gc.collect()
    assert context.test_case("int_float", **SMALL).passed


def test_another_kind_of_object_is_refused(cl, theirs):
    with pytest.raises(TypeError, match="pyopencl.Context is needed"):
        clv.Context.from_pyopencl(theirs.devices[0])


def test_a_program_from_pyopencl_is_what_runs(cl, theirs):
    programs, supplied = [], []

    def supply(program):
        programs.append(cl.Program(theirs, round_to_zero(program)).build(cache_dir=False))
        return programs[-1]

    with clv.Context.from_pyopencl(
        theirs,
        supply_program=supply,
        program_built=lambda program, *_: supplied.append(program.was_supplied),
    ) as context:
        assert context.test_case("int_sat_rte_float", **SMALL).failed
    assert supplied == [True] and programs[0].reference_count == 1


def test_a_driver_needs_no_registration(clverify):
    clverify.environment("pocl")
    script = f"""
        library = {DRIVERS["pocl"].read_text().strip()!r}
        (device,) = clverify.devices(opencl_library=library)
        context = clverify.Context(device, opencl_library=library)
        print(device.platform, context.test_case("int_float", **{SMALL}).verdict)"""
    output = output_of(clverify, script, OCL_ICD_VENDORS=clverify.folder)
    assert output == "Portable Computing Language pass\n"


def test_functions_come_from_a_callable(pocl):
    loader, asked = ctypes.CDLL("libOpenCL.so.1"), []

    def look_up(name):
        asked.append(name)
        return ctypes.cast(getattr(loader, name, None), ctypes.c_void_p)

    assert clv.Context(look_up=look_up).test_case("int_float", **SMALL).passed
    assert "clBuildProgram" in asked
    with pytest.raises(clv.NotSupportedError, match="clFinish"):
        clv.Context(look_up=lambda name: None if name == "clFinish" else look_up(name))
    with pytest.raises(KeyError):
        clv.devices(look_up={}.__getitem__)


def test_functions_come_from_a_dispatch_table(theirs):
    table = ctypes.c_void_p.from_address(theirs.int_ptr)  # an ICD's objects begin with theirs
    context = clv.Context(dispatch=table, opencl_context=theirs.int_ptr)
    assert context.test_case("int_float", **SMALL).passed
    with pytest.raises(clv.InvalidArgumentError):
        clv.Context(dispatch=table, opencl_library="libOpenCL.so.1")
