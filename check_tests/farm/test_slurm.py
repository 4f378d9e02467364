"""examples/ci/slurm.sh on a real Slurm of one node."""

import json
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent

# One task is requeued in the middle of a case, which must cost neither a result nor a verdict.
SCENARIO = r"""
set -eu
read -r array merge < <("$SUBMIT" 2 shards 'int_rt?_float' --level exhaustive --samples 2^29 \
    --widths 16 --threads 1 --baseline known.csv)
until grep -qs '"case"' shards/shard-1.jsonl; do sleep 0.1; done
cp shards/shard-1.jsonl before-requeue
scontrol requeue "${array}_1"
while [ -n "$(squeue --noheader)" ]; do sleep 0.5; done
scontrol show job "${array}_1" > task
scontrol show job "$merge" > merge
ss --listening --tcp --udp --numeric --no-header > sockets
"""


def test_a_requeued_task_resumes_and_the_shards_are_merged(clverify):
    folder = clverify.folder
    (folder / "known.csv").write_text("# Nothing is known to fail.\n")
    done = subprocess.run(
        [HERE / "with-slurm", "timeout", "600", "bash", "-c", SCENARIO],
        env=clverify.environment(SUBMIT=str(HERE.parent.parent / "examples/ci/slurm.sh")),
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode == 77:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    assert "Restarts=1" in (folder / "task").read_text()
    assert "resuming: 1 of the 2 cases" in (folder / "shards/shard-1.log").read_text()
    early = [json.loads(line) for line in (folder / "before-requeue").read_text().splitlines()]
    first, second = (clverify.records(f"shards/shard-{i}.jsonl") for i in (1, 2))
    assert first[1] in early
    assert [case["verdict"] for case in first[1:] + second[1:]] == ["pass"] * 4
    assert "ExitCode=0:0" in (folder / "merge").read_text(), (
        folder / "shards/merge.log"
    ).read_text()
    assert (folder / "shards/junit.xml").read_text().count("<testcase ") == 4
    addresses = [line.split()[4] for line in (folder / "sockets").read_text().splitlines()]
    assert addresses and all(address.startswith("127.0.0.1:") for address in addresses)
