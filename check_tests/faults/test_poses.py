"""Legal devices that we lack get no false failure, and are asked for nothing that they lack."""

import pytest
from planted import FULL_CHECK, need_two_cpus, run_layered

CONVERSIONS = """
    conversion.float_int conversion.float_ulong conversion.float_double
    conversion.float_rtp_double conversion.int_rtp_float conversion.double_float
""".split()
OTHER_FAMILIES = """
    relational.isless_float relational.isnormal_float relational.isnan_double
    atomic.atomic_add_local_int atomic.atom_min_global_ulong atomic.add_index_bin
    folding.conversion_float_int c11.init_local_uint litmus.sb_seq_cst_fences
""".split()

# The types and families that each lacks.
POSES = {
    "embedded-without-long": ("long", "double"),
    "round-toward-zero": (),
    "flushing": (),
    "no-double": ("double",),
    "opencl-1.1": ("c11.", "litmus."),
    "groups-of-one": (),
    "little-memory": (),
    "positive-zero": (),
    "quieting": (),
}
PATHS = ("in-place", "digest", "readback") if FULL_CHECK else ("in-place",)


def assert_only_skips_and_passes(done, pose):
    assert f"posing {pose}" in done.log
    assert [line for line in done.log if line.startswith("refused")] == []
    wanted = {
        name: "skip" if any(lacked in name for lacked in POSES[pose]) else "pass"
        for name in done.named
    }
    assert {name: case["verdict"] for name, case in done.named.items()} == wanted
    assert done.returncode == 0


@pytest.mark.parametrize("pose", POSES)
def test_a_legal_device_passes(clverify, pose):
    # Each family is one more program to build, so the subset takes them where sizes are tight.
    others = OTHER_FAMILIES if FULL_CHECK or pose in ("groups-of-one", "little-memory") else []
    cases = ("device.capabilities", *CONVERSIONS, *others, *(["device.threads"] if others else []))
    for path in PATHS:
        arguments = (*cases, "--level", "quick", "--widths", "1,3", "--verify", path)
        assert_only_skips_and_passes(run_layered(clverify, *arguments, pose=pose), pose)


@pytest.mark.parametrize("pose", POSES if FULL_CHECK else ["little-memory"])
def test_it_passes_a_long_sweep_by_digest(clverify, pose):
    arguments = ("conversion.int_rtp_float", "--samples", "2^21", "--widths", "16")
    done = run_layered(clverify, *arguments, "--verify", "digest", pose=pose)
    assert_only_skips_and_passes(done, pose)
    assert "notes" not in done.cases["int_rtp_float"]


def test_the_flushing_device_really_flushes(clverify):
    arguments = (*CONVERSIONS, "--level", "quick", "--widths", "1,3", "--flush", "forbid")
    done = run_layered(clverify, *arguments, pose="flushing")
    for name in ("int_rtp_float", "float_rtp_double", "double_float"):
        assert done.cases[name]["verdict"] == "fail"


@pytest.mark.parametrize("pose", POSES if FULL_CHECK else ["round-toward-zero"])
def test_a_pose_excuses_no_fault(clverify, pose):
    arguments = ("int_rte_float", "--level", "smoke", "--widths", "4")
    done = run_layered(clverify, *arguments, faults=["ties-go-away"], pose=pose)
    assert done.cases["int_rte_float"]["verdict"] == "fail"


@pytest.mark.parametrize(
    "pose, cases",
    [
        ("round-toward-zero", "math.ldexp_float --widths 1"),
        ("positive-zero", "math.multiply_float math.subtract_float"),
        ("quieting", "relational.select_float"),
    ],
)
def test_a_freedom_that_a_pose_takes_is_no_fault(clverify, pose, cases):
    done = run_layered(clverify, *cases.split(), "--level", "quick", pose=pose)
    assert_only_skips_and_passes(done, pose)


def test_a_device_without_a_compiler_may_list_no_language(clverify):
    done = run_layered(clverify, "device.capabilities", pose="no-compiler")
    assert done.cases["capabilities"]["verdict"] == "pass"


@pytest.mark.parametrize("transfer", ["auto", "event"])
def test_refusing_callbacks_fails_one_case(clverify, transfer):
    cases = ("device.callbacks", "conversion.int_float", "relational.isless_float", "--widths", "4")
    arguments = (*cases, "--level", "quick", "--transfer", transfer)
    done = run_layered(clverify, *arguments, pose="no-callbacks")
    verdicts = {name: case["verdict"] for name, case in done.cases.items()}
    assert verdicts == {"callbacks": "fail", "int_float": "pass", "isless_float": "pass"}
    assert "clSetEventCallback" in done.stdout
    assert run_layered(clverify, *arguments, pose="two-units").returncode == 0


def test_float_atomics_for_one_address_space_need_no_generic_overload(clverify):
    arguments = ("c11.fetch_add_global_float", "c11.fetch_add_local_float", "--level", "smoke")
    done = run_layered(clverify, *arguments, pose="global-float-atomics", driver="pocl7")
    assert [case["verdict"] for case in done.cases.values()] == ["pass", "skip"]
    assert [line for line in done.log if line.startswith("refused")] == []


WATCHED = "conversion.int_float atomic.atomic_add_global_int atomic.add_index litmus.sb_seq_cst"


@pytest.mark.parametrize("name", WATCHED.split())
def test_no_launch_sets_off_the_watchdog_of_a_slow_gpu(clverify, name):
    done = run_layered(clverify, name, "--level", "quick", "--widths", "1", pose="watchdog")
    assert [line for line in done.log if line.startswith("refused")] == []
    assert done.named[name]["verdict"] == "pass"


def test_work_items_that_should_overlap_and_never_do_are_an_error(clverify):
    need_two_cpus()
    arguments = ("atomic_inc_global_int", "atomic_inc_local_int", "--level", "smoke")
    done = run_layered(clverify, *arguments, pose="two-units", POCL_MAX_PTHREAD_COUNT="1")
    assert [case["verdict"] for case in done.cases.values()] == ["error", "pass"]
    assert done.returncode == 2 and "1 passed without contention" in done.stdout


JOBS = """
    workitem.get_local_id workgroup.barrier_local workgroup.async_work_group_copy_int
    argument.value_uint argument.value_long argument.struct_by_value_packed argument.local_pointer
    argument.constant_pointer image.write_imageui_2d_rgba_unsigned_int8 printf.percent
""".split()
JOB_POSES = {
    "groups-of-one": (),
    "little-memory": (),
    "embedded-without-long": ("long",),
    "opencl-1.1": ("image.", "printf."),
}


@pytest.mark.parametrize("pose", JOB_POSES if FULL_CHECK else ["groups-of-one"])
def test_a_small_device_passes_the_families_of_jobs(clverify, pose):
    done = run_layered(clverify, *JOBS, "--level", "smoke", pose=pose)
    assert [line for line in done.log if line.startswith("refused")] == []
    assert {name: case["verdict"] for name, case in done.named.items()} == {
        name: "skip" if any(lacked in name for lacked in JOB_POSES[pose]) else "pass"
        for name in JOBS
    }


SUPPLIED = {
    "pocl": {
        "workgroup.async_work_group_copy_2D2D": "copy-has-one-line-length",
        "workgroup.async_work_group_copy_3D3D": "copy-has-one-line-length",
        "workgroup.async_work_group_copy_fence": "copy-fence-is-last",
        "image.write_imagef_2d_srgba_unorm_int8": "srgb-has-a-plain-gamma",
    },
    "pocl7": {
        "workgroup.work_group_reduce_mul_float": "product-ignores-signs",
        "workgroup.work_group_scan_exclusive_mul_long": "product-ignores-signs",
    },
}


@pytest.mark.parametrize("driver", SUPPLIED)
def test_what_no_driver_has_passes_where_it_is_supplied_and_fails_where_it_is_wrong(
    clverify, driver
):
    cases, keywords = SUPPLIED[driver], {"pose": "more-extensions", "driver": driver}
    others = [f"workgroup.work_group_*_{name}" for name in ("*and*", "*or*", "mul_*")]
    patterns = [*cases, *(others if FULL_CHECK and driver == "pocl7" else [])]
    sound = run_layered(clverify, *patterns, "--level", "smoke", **keywords)
    assert {c["verdict"] for name, c in sound.named.items() if "half" not in name} == {"pass"}
    wrong = run_layered(clverify, *cases, "--level", "smoke", faults={*cases.values()}, **keywords)
    assert {case["verdict"] for case in wrong.named.values()} == {"fail"}
