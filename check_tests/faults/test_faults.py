"""Each planted fault fails its case, under its rule, at its level and on every path."""

import re

import pytest
from planted import (
    BLOCK,
    FAULTS,
    FULL_CHECK,
    LAYER,
    ONE_BLOCK,
    QUICK_IN_BLOCKS,
    TWO_BLOCKS,
    breaches,
    fails_in_second_block,
    group_name,
    groups_of,
    need_two_cpus,
    run_group,
    run_layered,
)

LEVELS = ("smoke", "quick", "standard", "exhaustive")
EFFECTS_OFF_THE_PATHS = ("fails to build or link", "API error", "crash", "hang")
HISTORY_RULES = {
    "compare-exchange",
    "lost-update",
    "duplicate-ticket",
    "impossible-value",
    "final-value",
}
SECONDS_TO_HANG = "10"

DRIVER_FAULTS = [fault for fault in FAULTS if fault.fails]


def is_affordable(fault):
    """The rest cost a long sweep, a wait or a search of many builds each."""
    return FULL_CHECK or not (
        fault.level in LEVELS[2:]
        or fault.effect == "hang"
        or fault.name in ("overload-fails-to-link", "compiler-abort")
    )


def each_group(faults):
    return pytest.mark.parametrize("group", groups_of(faults), ids=group_name)


def finding(done, fault):
    """An atomic fault spoils each history in its own way, so the other rules for histories may
    break beside the one that names it."""
    case = done.named[fault.fails]
    rules = {breach["rule"] for breach in case.get("breaches", []) if breach["count"]}
    if HISTORY_RULES & set(fault.rules):
        rules -= HISTORY_RULES - set(fault.rules)
    return case["verdict"], rules


def assert_caught(done, group):
    seen = {fault.name: finding(done, fault) for fault in group}
    wrong = {f.name: seen[f.name] for f in group if seen[f.name] != (f.verdict, set(f.rules))}
    assert not wrong, str(wrong)
    verdicts = {fault.verdict for fault in group} - {"unjudged"}
    assert done.returncode == (0 if not verdicts else 2 if verdicts == {"error"} else 1)
    ran = set(done.header["options"]["widths"].split(","))
    for fault in group:
        if fault.widths:
            struck = {str(breach["width"]) for breach in done.named[fault.fails]["breaches"]}
            assert struck == ran & set(fault.widths), fault.name


def assert_passed(done, cases):
    assert {case: done.named[case]["verdict"] for case in cases} == dict.fromkeys(cases, "pass")


def test_the_table():
    assert sum("math" in fault.fails for fault in FAULTS) >= 20
    families = ("integer.", "operator.", "geometric.", "vector.")
    assert sum(fault.fails.startswith(families) for fault in FAULTS) >= 30
    families = ("workitem.", "workgroup.", "subgroup.", "argument.", "image.", "printf.")
    assert sum(fault.fails.startswith(families) for fault in FAULTS) >= 30
    assert len({fault.name for fault in FAULTS}) == len(FAULTS)
    assert len(DRIVER_FAULTS) >= 60
    modes = {re.sub(r"_\d+", "", f.fails) for f in FAULTS if f.fails.startswith("random.")}
    assert len(modes) == 6
    assert all(fault.neighbours for fault in DRIVER_FAULTS)


@pytest.mark.parametrize("variable", ["CLVERIFY_FAULT", "CLVERIFY_POSE"])
def test_an_unknown_name_is_loud(clverify, variable):
    done = clverify("devices", env={"OPENCL_LAYERS": str(LAYER), variable: "nonesuch"})
    assert done.returncode == 2 and '"nonesuch"' in done.stderr and "status 99" in done.stderr


@each_group(filter(is_affordable, DRIVER_FAULTS))
def test_a_fault_fails_its_case_and_no_neighbour(clverify, group):
    patience = ("--timeout", SECONDS_TO_HANG) if group[0].effect == "hang" else ()
    if group[0].trigger == "a race":
        need_two_cpus()
    done = run_group(clverify, group, "--level", group[0].level, *patience)
    assert_caught(done, group)
    if "--stop-at-failure" not in group[0].options:
        assert_passed(done, {case for fault in group for case in fault.neighbours})


@pytest.mark.parametrize("name", ["native-exp-is-42", "lgamma-is-42"])
def test_a_gross_error_without_a_bound_reaches_the_summary(clverify, name):
    (fault,) = (fault for fault in FAULTS if fault.name == name)
    done = run_group(clverify, [fault], "--level", "smoke")
    assert done.named[fault.fails]["gross_error"] and f"Gross:  {fault.fails}\n" in done.stdout


@pytest.mark.parametrize("flags, bound", [((), "derived implementation"), (("-e",), "8192")])
def test_the_cts_flag_e_chooses_the_bound_of_a_derived_function(clverify, flags, bound):
    arguments = ("cts", "bruteforce", "-d", "-1", "--level", "smoke", *flags, "tan")
    done = clverify(*arguments, env=clverify.planted("relaxed-tan-is-42"))
    assert done.returncode == 1 and bound in done.stdout
    assert ("derived implementation" in done.stdout) == (not flags)


def has_sure_level(fault):
    """Luck may show a race at any level."""
    return fault.level != "smoke" and fault.trigger != "a race"


@each_group(fault for fault in DRIVER_FAULTS if has_sure_level(fault) and is_affordable(fault))
def test_the_level_below_misses_it(clverify, group):
    done = run_group(clverify, group, "--level", LEVELS[LEVELS.index(group[0].level) - 1])
    assert_passed(done, done.named)


def is_swept(fault):
    return fault.effect not in EFFECTS_OFF_THE_PATHS and fault.fails.startswith(
        ("conversion.", "relational.")
    )


def needs_few_helpers(fault):
    """Each pair of sizes has helper kernels of its own, which take seconds to build."""
    wide_or_narrow = ("char", "short", "long", "double")
    return FULL_CHECK or not any(name in fault.fails for name in wide_or_narrow)


SWEPT = [fault for fault in DRIVER_FAULTS if is_swept(fault) and needs_few_helpers(fault)]


@each_group(fault for fault in SWEPT if is_affordable(fault))
def test_digests_and_reading_back_agree(clverify, group):
    level = QUICK_IN_BLOCKS if group[0].level in LEVELS[:2] else ("--level", group[0].level)
    digest, readback = (
        run_group(clverify, group, *level, "--verify", path, with_neighbours=False)
        for path in ("digest", "readback")
    )
    assert_caught(digest, group)
    assert breaches(digest) == breaches(readback)


# The uses of a result see a small sample of their own, and are always read back.
@each_group(f for f in SWEPT if f.level in LEVELS[:2] and f.trigger != "result used")
def test_a_digest_alone_catches_it(clverify, group):
    first, readback, digest = (
        run_group(clverify, group, *blocks, "--verify", path, with_neighbours=False)
        for blocks, path in [
            (ONE_BLOCK, "readback"),
            (TWO_BLOCKS, "readback"),
            (TWO_BLOCKS, "digest"),
        ]
    )
    assert breaches(digest) == breaches(readback)
    unseen = [
        f for f in group if not fails_in_second_block(digest.named[f.fails], first.named[f.fails])
    ]
    # A sample need not hold any one input, which is what the edges are for.
    assert [fault.name for fault in unseen if fault.trigger != "one input"] == []


ONE_32_BIT_INPUT = [
    fault
    for fault in SWEPT
    if (fault.trigger, fault.level) == ("one input", "smoke")
    and re.fullmatch(r"conversion\..*_(u?int|float)", fault.fails)
]


@pytest.mark.parametrize(
    "fault", ONE_32_BIT_INPUT if FULL_CHECK else ONE_32_BIT_INPUT[:1], ids=lambda fault: fault.name
)
def test_a_digest_alone_catches_one_input_of_the_full_sweep(clverify, fault):
    """The sweep ends with every input in order, so an input's bits tell where it comes."""

    def run(first, count):
        where = (
            "--max-launch",
            str(BLOCK),
            "--range",
            f"{first}:{count}",
            "--verify",
            "digest",
            "--keep",
            "1000",
        )
        done = run_group(clverify, [fault], "--level", "exhaustive", *where, with_neighbours=False)
        return done.named[fault.fails]

    bits = int(run(0, BLOCK)["mismatches"][0]["input"][0], 16)
    index = int(re.search(r"end at (\d+)", run(2**40, 1)["message"])[1]) - 2**32 + bits
    case = run(index - index % 48 - BLOCK, 2 * BLOCK)
    assert {mismatch["rule"] for mismatch in case["mismatches"]} == set(fault.rules)
    assert index in [mismatch["index"] for mismatch in case["mismatches"]]


HELPER_FAULTS = [fault.name for fault in FAULTS if fault.effect == "helper kernel"]


@pytest.mark.parametrize("name", HELPER_FAULTS if FULL_CHECK else HELPER_FAULTS[2::2])
def test_a_fault_in_a_helper_kernel_changes_no_verdict(clverify, name):
    arguments = ("int_rte_float", "int_rtz_float", *TWO_BLOCKS, "--verify", "digest")
    sound = run_layered(clverify, *arguments, faults=["ties-go-away"])
    broken = run_layered(clverify, *arguments, faults=["ties-go-away", name])
    assert [case["verdict"] for case in sound.named.values()] == ["fail", "pass"]
    assert breaches(broken) == breaches(sound)
    assert not any("notes" in case for case in sound.named.values())
    if name != "digest-dropped-once":  # which falls to the case that fails anyway
        assert "read back" in broken.cases["int_rtz_float"]["notes"][0]


CAUGHT_WITHOUT_LUCK = [f for f in DRIVER_FAULTS if f.trigger != "a race" and f.effect != "hang"]
DIGESTS = ("--digests", "digests.bin")


def run_clean(clverify, group, *arguments):
    cases = sorted({fault.fails for fault in group})
    return run_layered(clverify, *cases, *group[0].options, *arguments, driver=group[0].driver)


@pytest.mark.parametrize(
    "group",
    groups_of(filter(is_affordable, CAUGHT_WITHOUT_LUCK))[: None if FULL_CHECK else 1],
    ids=group_name,
)
def test_the_digests_of_a_clean_run_hide_no_fault(clverify, group):
    run_clean(clverify, group, "--level", group[0].level, *DIGESTS)
    assert_caught(run_group(clverify, group, "--level", group[0].level, *DIGESTS), group)


# Past the edges and the crafted inputs, which are always judged.
SAMPLED_BLOCKS = ("--max-launch", str(BLOCK), "--range", f"{48 * 2**16}:{8 * BLOCK}")
BOUNDED = [f for f in DRIVER_FAULTS if re.fullmatch(r"math\..*_float", f.fails) and not f.options]


@pytest.mark.parametrize(
    "path, faults",
    [("digest", SWEPT), ("digest", BOUNDED), ("in-place", BOUNDED)],
    ids=["exact", "ulp", "host"],
)
def test_a_recalled_block_changes_no_count(clverify, path, faults):
    steady = [f for f in faults if f.level in LEVELS[:2] and f.trigger != "now and then"]
    group, where = groups_of(steady)[0], (*SAMPLED_BLOCKS, "--verify", path)
    run_clean(clverify, group, *where, *DIGESTS)
    recalling, judging = (
        run_group(clverify, group, *where, *flags, with_neighbours=False) for flags in (DIGESTS, ())
    )
    assert breaches(recalling) == breaches(judging)
    cases = recalling.named.values()
    assert any(case.get("recalled_blocks") for case in cases)
    assert {case["bits"] for case in cases if case["verdict"] == "fail"} == {"changed"}
    assert [c.get("accuracy") for c in cases] == [c.get("accuracy") for c in judging.named.values()]
