"""--digests: the same results with fewer references, and a file that can cost only time."""

import fcntl
import re

import pytest

BLOCKS = ("--max-launch", "24576", "--widths", "1,4")
EXP = ("math.exp_float", *BLOCKS, "--range", f"{48 * 2**16}:{12 * 24576}")
KEPT = ("--digests", "kept.bin")
OWN_KEYS = {"seconds": 0, "bits": 0, "digest": 0, "recalled_blocks": 0}


def only(done):
    (case,) = done.cases.values()
    return case


@pytest.mark.parametrize("path", ["in-place", "readback", "digest"])
def test_a_second_run_recalls_blocks_and_gives_the_same_result(clverify, path):
    plain, first, second = (
        only(clverify.run(*EXP, "--verify", path, *flags)) for flags in ((), KEPT, KEPT)
    )
    assert plain | OWN_KEYS == first | OWN_KEYS == second | OWN_KEYS and plain["accuracy"]
    assert [case.get("bits") for case in (plain, first, second)] == [None, "new", "same"]
    assert "recalled_blocks" not in first and second["recalled_blocks"] >= 8


def test_every_path_has_the_same_fingerprint(clverify):
    cases = (*EXP, "int_sat_rte_float", "math.frexp_float")
    bits = [
        [case["bits"] for case in clverify.run(*cases, *KEPT, "--verify", path).cases.values()]
        for path in ("in-place", "digest", "readback")
    ]
    assert bits == [["new"] * 3, ["same"] * 3, ["same"] * 3]


@pytest.mark.parametrize("path", ["in-place", "digest"])
def test_bits_that_change_within_the_bound_are_told_with_their_true_errors(clverify, path):
    sweep = ("math.exp_float", *BLOCKS, "--level", "exhaustive", "--verify", path)
    message = only(clverify.run(*sweep, "--range", f"{2**40}:1"))["message"]
    near = int(re.search(r"end at (\d+)", message)[1]) - 2**32 + 0x3F880000 - 6 * 24576
    sweep += ("--range", f"{near}:{12 * 24576}")
    worst, changes = [], []
    for night, fault in enumerate(["", "exp-moves-within-bound", ""]):
        plain = only(clverify.run(*sweep, env=clverify.planted(fault)))
        done = clverify.run(*sweep, *KEPT, env=clverify.planted(fault))
        assert only(done) | OWN_KEYS == plain | OWN_KEYS and plain["verdict"] == "pass"
        worst.append(plain["accuracy"]["worst_ulp"])
        changes.append((only(done)["bits"], "bits changed" in done.stdout))
        (clverify.folder / "results.jsonl").rename(clverify.folder / f"{night}.jsonl")
    assert worst[0] == worst[2] < worst[1]
    assert changes == [("new", False), ("changed", True), ("changed", True)]
    assert "bits changed (1):\n  math.exp_float" in clverify("diff", "0.jsonl", "1.jsonl").stdout
    assert "no change" in clverify("diff", "0.jsonl", "2.jsonl").stdout


def test_jobs_and_literals_tell_their_bits_and_a_race_does_not(clverify):
    cases = ("vector.swizzle_int", "atomic_add_global_int", "folding.conversion_int_rte_float")
    arguments = (*cases, "--level", "smoke", "--widths", "1,2", *KEPT)
    clverify.run(*arguments)
    done = clverify.run(*arguments, env=clverify.planted("ties-go-away"))
    assert [case.get("bits") for case in done.cases.values()] == ["same", None, "changed"]


@pytest.mark.parametrize(
    "flags, pose",
    [(["--seed", "1"], ""), (["--flush", "allow"], ""), (["--relaxed-math"], ""), ([], "flushing")],
)
def test_other_inputs_rules_or_claims_recall_nothing(clverify, flags, pose):
    clverify.run(*EXP, *KEPT)
    done = clverify.run(*EXP, *KEPT, *flags, env=clverify.planted("") | {"CLVERIFY_POSE": pose})
    assert "recalled_blocks" not in only(done)


def test_a_waived_fault_is_not_kept_as_legal(clverify):
    arguments, planted = (
        ("math.radians_float", *EXP[1:], *KEPT),
        clverify.planted("radians-is-scaled"),
    )
    assert clverify.run(*arguments, "--waive", "ulp", env=planted).returncode == 0
    case = only(clverify.run(*arguments, env=planted))
    assert (case["verdict"], case["bits"], case.get("recalled_blocks")) == ("fail", "same", None)


DAMAGE = {
    "torn": lambda whole: whole[:-9],
    "flipped": lambda whole: whole[:200] + bytes([whole[200] ^ 1]) + whole[201:],
    "empty": lambda whole: b"",
    "foreign": lambda whole: b"my only copy of some notes",
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_costs_only_time(clverify, kind):
    first, file = only(clverify.run(*EXP, *KEPT)), clverify.folder / "kept.bin"
    whole = file.read_bytes()
    file.write_bytes(DAMAGE[kind](whole))
    assert only(clverify.run(*EXP, *KEPT)) | {"seconds": 0} == first | {"seconds": 0}
    assert file.read_bytes() == whole
    if kind == "foreign":
        assert (clverify.folder / "kept.bin.1").read_bytes() == DAMAGE[kind](whole)


def test_a_killed_run_leaves_a_usable_file_that_does_not_grow(clverify):
    arguments = ("int_rt[ep]_float", "--level", "smoke", "--batch-size", "1", *KEPT)
    killed = clverify("run", *arguments, "--in-process", env=clverify.planted("compiler-abort"))
    assert killed.returncode < 0
    assert [case["bits"] for case in clverify.run(*arguments).cases.values()] == ["same", "new"]
    size = (clverify.folder / "kept.bin").stat().st_size
    clverify.run(*arguments, "--seed", "5")
    assert (clverify.folder / "kept.bin").stat().st_size == size


def test_a_file_that_another_run_holds_is_only_read(clverify):
    clverify.run(*EXP, *KEPT)
    with (clverify.folder / "kept.bin").open("rb") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        done = clverify.run(*EXP, *KEPT)
    assert only(done)["bits"] == "same" and "another run is writing it" in done.stderr


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["--digests", "."], "needs a plain file"),
        (["--digests", "no/such/folder"], "cannot create the digest file"),
        (["--digests", "one", "--results", "one"], "needs a file of its own"),
    ],
)
def test_a_path_that_cannot_serve_is_refused(clverify, flags, cause):
    done = clverify("run", *EXP, *flags)
    assert done.returncode == 2 and cause in done.stderr
