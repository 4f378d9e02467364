"""The relational functions on real drivers, beyond what test_baselines.py holds them to."""


def test_oclgrind_calls_the_least_subnormal_normal(clverify):
    done = clverify.run("relational.isnormal_float", "--input", "0x00000001", driver="oclgrind")
    first = done.cases["isnormal_float"]["mismatches"][0]
    assert (first["expected"], first["got"]) == (["0x00000000"], ["0x00000001"])


def test_comparisons_that_may_flush_pass_by_digest(clverify):
    arguments = ["--samples", "2^20", "--max-launch", "2^16", "--verify", "digest"]
    done = clverify.run("relational.isequal_float", *arguments, "--widths", "1,4", driver="rusticl")
    assert done.returncode == 0 and "notes" not in done.cases["isequal_float"]


def test_the_relational_kernels_stay_within_their_buffers(clverify):
    log = clverify.folder / "oclgrind.log"
    watch = {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_LOG": str(log)}
    names = ["isnan_double", "less_char", "select_short", "bitselect_long", "any_char", "all_long"]
    patterns = [f"relational.{name}" for name in names]
    done = clverify.run(*patterns, "--level", "smoke", "--workers=1", driver="oclgrind", env=watch)
    assert done.returncode == 0 and len(done.cases) == len(names)
    assert log.read_text() == ""
