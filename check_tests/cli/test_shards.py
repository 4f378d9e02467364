"""--shard deals every case once, and about evenly by measured time."""

from pathlib import Path

import pytest

SMALL = ("int_sat_rt[ez]_float", "int_float", "int_half", "--level", "smoke", "--widths", "1")


def shards(clverify, count, *arguments):
    listings = (clverify("list", *arguments, "--shard", f"{i + 1}/{count}") for i in range(count))
    return [listing.stdout.split() for listing in listings]


@pytest.mark.parametrize("count, arguments", [(1, ""), (7, "--level quick"), (5, "device")])
def test_each_case_is_in_one_shard(clverify, count, arguments):
    dealt = sum(shards(clverify, count, *arguments.split()), [])
    assert sorted(dealt) == sorted(clverify("list", *arguments.split()).stdout.split())


@pytest.mark.parametrize("lacking", [(), ("half",), ("half", "double")])
def test_sixteen_exhaustive_shards_take_about_as_long(clverify, lacking):
    """By the costs that bench/case_costs.c measured, also on a device that skips some types."""
    lines = Path(__file__).with_name("measured_costs.csv").read_text().splitlines()
    seconds = dict(line.split(",") for line in lines if not line.startswith("#"))
    measured = sorted({name.split(".")[0] for name in seconds})
    dealt = shards(clverify, 16, *measured, "--level", "exhaustive")
    assert seconds.keys() <= set(sum(dealt, []))
    tried = [[name for name in shard if not any(t in name for t in lacking)] for shard in dealt]
    times = [sum(int(seconds.get(name, 0)) for name in shard) for shard in tried]
    assert max(times) <= 1.2 * sum(times) / 16


def test_only_the_plan_decides_the_shards(clverify):
    local = ("--threads", "3", "--device", "other", "--batch-size", "1", "--seed", "9")
    first = shards(clverify, 3, "relational", "atomic")
    assert first == shards(clverify, 3, "atomic.*", "relational.*", *local)


def test_the_shards_together_give_the_results_of_one_run(clverify):
    whole = clverify.run(*SMALL, driver="rusticl")
    parts = [clverify.run(*SMALL, "--shard", f"{i}/5", driver="rusticl") for i in range(1, 6)]
    assert "shard" not in whole.header
    for index, part in enumerate(parts, 1):
        assert part.header["shard"] == {"index": index, "count": 5}
        assert (part.header["plan"], part.header["plan_case_count"]) == (whole.header["plan"], 4)
        assert part.header["case_count"] == len(part.cases) == (index < 5)
    assert sorted(part.returncode for part in parts) == [0, 0, 1, 1, 77]
    merged = {name: case | {"seconds": 0} for part in parts for name, case in part.cases.items()}
    assert merged == {name: case | {"seconds": 0} for name, case in whole.cases.items()}
