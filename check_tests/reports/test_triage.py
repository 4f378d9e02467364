"""Triage: grouping, ranking, reproducers, and several runs."""

import json
import os
import re
import subprocess

import pytest
from results_files import HOSTILE, SAMPLE, Page, case, header, save, save_run

SMOKE = ("--level", "smoke")
NAN, TINY, HUGE, ONE = "0x7fc00000", "0x2edbe6ff", "0x501502f9", "0x3f800000"


def wrong(name, rule, *lanes, variant="plain", **more):
    """A failure of the first of these lanes, at their width alone."""
    record = case(name, "fail", (rule, len(lanes)), **more)
    record["mismatches"][0] |= {
        "variant": variant,
        "lane": 0,
        "input_types": ["float"],
        "input": lanes[:1],
        "vector": [lanes],
        "output_types": ["float"],
        "expected": [TINY],
        "got": [ONE],
    }
    return record


def triage(clverify, *arguments, status=1):
    done = clverify("triage", *arguments, "--json", "-")
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def groups_of(clverify, tmp_path, *cases):
    save_run(tmp_path / "run", *cases)
    return triage(clverify, "run")["groups"]


def partition(groups):
    return sorted(sorted(name.split(".")[1] for name in group["cases"]) for group in groups)


def status_of(clverify, source, **options):
    command = ["cc", "-std=c99", "-Wall", "-Werror", source, "-lOpenCL"]
    subprocess.run(command, cwd=clverify.folder, check=True)
    return subprocess.run(clverify.folder / "a.out", cwd=clverify.folder, **options)


def test_forms_and_twins_join_their_plain_case_and_other_functions_stay_apart(clverify, tmp_path):
    names = (
        "math.exp_float math.exp_double math.exp_ftz_float folding.math_exp_float math.log_float"
    )
    cases = [wrong(name, "ulp", ONE) for name in names.split()]
    assert partition(groups_of(clverify, tmp_path, *cases)) == [
        ["exp_double", "exp_float", "exp_ftz_float", "math_exp_float"],
        ["log_float"],
    ]


def test_a_twin_that_fails_in_another_way_stays_apart(clverify, tmp_path):
    twins = [wrong(f"folding.math_{f}_float", "unwritten", NAN) for f in ("exp", "ceil")]
    groups = groups_of(clverify, tmp_path, wrong("math.exp_float", "ulp", ONE), *twins)
    assert partition(groups) == [["exp_float"], ["math_ceil_float", "math_exp_float"]]
    assert groups[1]["title"].endswith("only on literals, when x is NaN")
    assert [group["checked_by_cts"] for group in groups] == [True, False]


def test_a_fault_is_only_on_literals_if_its_plain_case_was_judged(clverify, tmp_path):
    twin = wrong("folding.math_exp_float", "unwritten", NAN)
    (alone,) = groups_of(clverify, tmp_path, twin)
    (beside,) = groups_of(clverify, tmp_path, twin, case("math.exp_float"))
    assert ", on literals" in alone["title"] and ", only on literals" in beside["title"]


def test_a_namesake_in_another_family_is_no_plain_case(clverify, tmp_path):
    twin = wrong("folding.math_min_float", "unwritten", NAN)
    groups = groups_of(clverify, tmp_path, twin, wrong("integer.min_int", "value", ONE))
    assert len(groups) == 2 and not any("only on literals" in group["title"] for group in groups)


def test_it_says_what_fails_and_what_passes(clverify, tmp_path):
    cases = [wrong(f"math.{f}_float", "ulp", TINY, HUGE) for f in ("sin", "cos")]
    (group,) = groups_of(clverify, tmp_path, *cases, case("math.sin_double"), case("math.exp_half"))
    assert group["title"] == (
        "cos and sin: the error is beyond the bound, only in vectors, when another lane is huge"
    )
    assert group["passes"] == ["with double", "math.sin_double"]
    assert group["section"] == "OpenCL C: Relative Error as ULPs"
    assert "x = (1.00000001e-10, 1e+10)" in group["evidence"]


def test_scalars_that_were_not_tried_are_not_said_to_pass(clverify, tmp_path):
    save_run(tmp_path / "run", wrong("math.sin_float", "ulp", TINY, HUGE), options={"widths": "2"})
    assert "vectors" not in triage(clverify, "run")["groups"][0]["title"]


def test_a_rule_that_is_never_broken_alone_joins_and_one_that_is_stays_apart(clverify, tmp_path):
    both = case("conversion.int_sat_float", "fail", ("sat-nan", 1), ("value", 1))
    nan = case("conversion.uint_sat_float", "fail", ("sat-nan", 1))
    assert len(groups_of(clverify, tmp_path, both, nan)) == 1
    value = case("conversion.int_float", "fail", ("value", 1))
    assert len(groups_of(clverify, tmp_path, both, nan, value)) == 2


def test_one_explanation_joins_any_built_ins(clverify, tmp_path):
    def explained(name, detail):
        record = case(f"subgroup.{name}", "fail", ("sub-group-layout", 1))
        record["mismatches"] = [{"rule": "sub-group-layout", "width": 1, "detail": detail}]
        return record

    sizes = [explained(name, "the size is wrong") for name in ("sub_group_all", "sub_group_any")]
    groups = groups_of(clverify, tmp_path, *sizes, explained("sub_group_elect", "ids repeat"))
    assert partition(groups) == [["sub_group_all", "sub_group_any"], ["sub_group_elect"]]


def test_crashes_group_by_their_frames(clverify, tmp_path):
    def crash(name, last):
        return case(f"workitem.{name}", "crash", frames=["panic"] * 5 + [last], stage="build")

    cases = crash("get_global_id", "a"), crash("get_local_id", "a"), crash("get_group_id", "b")
    groups = groups_of(clverify, tmp_path, *cases)
    assert partition(groups) == [["get_global_id", "get_local_id"], ["get_group_id"]]
    assert groups[0]["title"].endswith("the driver crashes in the build")


def test_the_order_and_the_caveats(clverify, tmp_path):
    groups = groups_of(
        clverify,
        tmp_path,
        wrong("conversion.int_sat_float", "sat-nan", NAN),
        wrong("math.acos_float", "ulp", ONE, expectation="expected"),
        wrong("math.exp_float", "ulp", ONE),
        wrong("math.fract_float", "signed-zero", "0x80000000"),
        case("math.tan_float", "crash"),
    )
    order = [group["cases"][0].split(".")[1] for group in groups]
    assert order == ["tan_float", "exp_float", "int_sat_float", "fract_float", "acos_float"]
    assert "working group" in groups[3]["caveat"] and "April 2026" in groups[2]["caveat"]
    assert [group["known"] for group in groups] == [False] * 4 + [True]


def test_text_stays_text(clverify, tmp_path):
    record = wrong("custom.../../out<b>*", "value", ONE)
    record["mismatches"][0] |= {
        "detail": HOSTILE + "\033[2J\n```\n# no",
        "reproducer_text": HOSTILE,
    }
    save_run(tmp_path / "run", record, device="<i>Board\033[0m")
    done = clverify("triage", "run", "--markdown=m", "--html=h", "--reproducers=a/b")
    markdown = (tmp_path / "m").read_text()
    outside = re.sub(r"(?ms)^(`{3,})\w*\n.*?^\1$", "", markdown)
    assert "# no" in markdown and "# no" not in outside and "script" not in outside
    assert not re.search(r"(?<!\\)<[bi]>", outside) and "\033" not in markdown + done.stdout
    assert [tag for tag, _ in Page((tmp_path / "h").read_text()).elements].count("script") == 1
    assert [path.parent for path in tmp_path.rglob("*.c")] == [tmp_path / "a/b"]


def test_a_clean_run_and_a_released_one(clverify, tmp_path):
    save_run(tmp_path / "run", case("math.exp_float"))
    assert triage(clverify, "run", status=0)["groups"] == []
    done = clverify("triage", SAMPLE, "--reproducers", "found")
    assert done.returncode == 1 and "hold no reproducer for math.sincos_float" in done.stderr


@pytest.mark.parametrize("command", ["report", "triage"])
@pytest.mark.parametrize("order", [("low", "high"), ("high", "low")])
def test_runs_at_two_levels_join_and_keep_every_failure(clverify, tmp_path, command, order):
    low = wrong("math.cos_float", "ulp", ONE), case("math.exp_float"), case("math.log_float")
    high = case("math.cos_float"), wrong("math.exp_float", "value", ONE), case("math.sin_float")
    save_run(tmp_path / "low", *low, options={"level": "smoke"})
    save_run(tmp_path / "high", *high, options={"level": "quick"}, plan="0x02")
    done = clverify(command, *order, "--json=j", "--csv=c")
    assert (done.returncode, done.stderr) == (1, "")
    found = json.loads((tmp_path / "j").read_text())
    assert partition(found["groups"]) == [["cos_float"], ["exp_float"]]
    assert len((tmp_path / "c").read_text().splitlines()) == 1 + 4


def test_only_triage_joins_any_plans_and_neither_joins_two_drivers(clverify, tmp_path):
    save_run(tmp_path / "a", wrong("math.cos_float", "ulp", ONE))
    save_run(tmp_path / "b", wrong("math.exp_float", "ulp", ONE), plan="0x02")
    save_run(tmp_path / "c", case("math.exp_float"), plan="0x03", driver_version="2")
    assert len(triage(clverify, "a", "b")["groups"]) == 2
    assert "another plan" in clverify("report", "a", "b").stderr
    assert "another driver" in clverify("triage", "a", "c").stderr


def test_an_unfinished_run_is_marked(clverify, tmp_path):
    save(tmp_path / "run", [header(5), wrong("math.cos_float", "ulp", ONE)])
    assert "1 of its 5 cases" in triage(clverify, "run", status=2)["unfinished"][0]
    assert "the run is unfinished" in clverify("triage", "run").stdout


def test_waivers_after_the_run_hide_nothing_else(clverify, tmp_path):
    cases = [
        case("conversion.char_sat_float", "fail", ("sat-nan", 1), lower_bound=True),
        case("conversion.int_sat_float", "fail", ("sat-nan", 1), ("value", 1)),
        case("conversion.uint_sat_float", "fail", ("sat-nan", 1)),
    ]
    save_run(tmp_path / "run", *cases)
    groups = triage(clverify, "run", "--waive", "sat-nan")["groups"]
    assert partition(groups) == [["char_sat_float"], ["int_sat_float"]]
    save_run(tmp_path / "run", cases[2])
    assert clverify("report", "run", "--waive", "beyond-cts").returncode == 0
    assert clverify("report", "run", "--waive", "sat-nan:int_*").returncode == 1
    assert 'no rule "sat-man"' in clverify("report", "run", "--waive", "sat-man").stderr


def test_one_fault_gives_one_bug_one_file_and_one_reason(clverify, tmp_path):
    flags = ("--reproducers=now", "--write-baseline=known.csv", "--html=page")
    done = clverify.run("*int_sat_rt?_float", "--widths=1,4", *SMOKE, *flags, driver="oclgrind")
    title = "convert_TYPE: a saturated conversion of NaN must give 0, when x is NaN"
    assert f"1 probable bug:\n 1. {title}\n    8 cases;" in done.stdout
    assert re.findall("# .*", (tmp_path / "known.csv").read_text()) == [f"# Fail: {title}"]
    assert "int main(" in Page((tmp_path / "page").read_text()).text
    (group,) = triage(clverify, "results.jsonl", "--reproducers=later")["groups"]
    assert len(list(tmp_path.glob("now/*"))) == len(list(tmp_path.glob("later/*"))) == 1
    environments = [clverify.environment(driver) for driver in ("oclgrind", "pocl")]
    assert [status_of(clverify, group["reproducer"], env=e).returncode for e in environments] == [
        1,
        0,
    ]
    clverify.run(
        "int_sat_float", *SMOKE, "--reproducers=all", "--all-reproducers", driver="oclgrind"
    )
    assert len(list(tmp_path.glob("all/*"))) == len(clverify.records()[1]["mismatches"]) > 6


@pytest.mark.parametrize(
    "fault, name, stage",
    [("compiler-abort", "int_rtp_float", "build"), ("crashes-on-nan", "exp_float", "kernel")],
)
def test_a_crash_is_narrowed_down_and_reproduced(clverify, fault, name, stage):
    planted = clverify.planted(fault)
    record = clverify.run(name, *SMOKE, "--reproducers=.", env=planted).cases[name]
    (mismatch,) = record["mismatches"]
    assert (record["stage"], mismatch["width"], mismatch["rule"]) == (stage, 1, "crash")
    assert (mismatch["input"] == [NAN]) == (fault == "crashes-on-nan")
    environments = clverify.environment(**planted), clverify.environment()
    source = mismatch["reproducer"]
    assert [status_of(clverify, source, env=e).returncode for e in environments] == [1, 0]
    assert "\ncrash " in clverify(*mismatch["replay"].split()[1:], env=planted).stdout


def test_a_hang_is_narrowed_down(clverify):
    flags = ("--timeout=3", "--batch-size=1", "--reproducers=.")
    done = clverify.run("int_rtp_float", *SMOKE, *flags, env=clverify.planted("compiler-hang"))
    record = done.cases["int_rtp_float"]
    (mismatch,) = record["mismatches"]
    assert (record["stage"], mismatch["width"], mismatch["rule"]) == ("build", 1, "timeout")
    assert status_of(clverify, mismatch["reproducer"], env=clverify.environment()).returncode == 0


def test_real_crashes_in_one_place_are_one_bug(clverify):
    if os.environ.get("CLVERIFY_SANITIZE"):
        pytest.skip("a sanitizer takes a crash's signal")
    done = clverify.run("get_global_id", "get_local_id", *SMOKE, driver="rusticl")
    assert "libRusticlOpenCL" in done.cases["get_local_id"]["frames"][0]
    assert "1 probable bug:" in done.stdout and "2 crashed" in done.stdout


def test_a_printf_reproducer_names_the_call_that_fails(clverify):
    planted = clverify.planted("printf-is-refused")
    record = clverify.run("printf.text", "--reproducers=.", "--batch-size=1", env=planted).cases[
        "text"
    ]
    source = record["mismatches"][0]["reproducer"]
    done = status_of(clverify, source, env=clverify.environment(**planted), capture_output=True)
    assert done.returncode == 1 and b"clEnqueueNDRangeKernel: expected" in done.stdout
