#!/usr/bin/env bash
# Runs clverify as a Slurm job array, and merges the shards in a job that waits for it:
#
#   slurm.sh 16 /shared/nightly --level exhaustive --baseline /shared/fails.csv
#
# The arguments after the folder go to `clverify run`. Prints the array's job id, then the merge's,
# whose exit status is the whole run's. The nodes must share the folder and have clverify on their
# PATH. sbatch's own variables, such as SBATCH_PARTITION and SBATCH_GRES, choose them.
# Submitting the same again finishes whatever is missing.
set -euo pipefail

submit() {
    local count=$1 folder=$2 array merge
    shift 2
    clverify list "$@" --shard "1/$count" >/dev/null # a mistake shows now, not in every task
    mkdir -p "$folder"
    array=$(sbatch --parsable --job-name clverify --array "1-$count" --requeue --open-mode append \
        --output "$folder/shard-%a.log" "$0" --task "$count" "$folder" "$@")
    # Not afterok: a shard that finds a fault exits with 1, and one that is lost must be reported.
    merge=$(sbatch --parsable --job-name clverify-merge --dependency "afterany:${array%%;*}" \
        --output "$folder/merge.log" "$0" --merge "$folder")
    echo "${array%%;*} ${merge%%;*}"
}

# A task that is requeued or pre-empted runs this again, and so resumes.
task() {
    local count=$1 folder=$2 index=$SLURM_ARRAY_TASK_ID
    shift 2
    exec clverify run "$@" --shard "$index/$count" \
        --results "$folder/shard-$index.jsonl" --resume
}

merge() {
    exec clverify report "$1"/shard-*.jsonl --junit "$1/junit.xml" --html "$1/report.html"
}

case ${1-} in
--task) task "${@:2}" ;;
--merge) merge "$2" ;;
*)
    if [ $# -lt 2 ]; then
        echo "usage: $0 SHARDS FOLDER [PATTERN...] [FLAG...]" >&2
        exit 2
    fi
    submit "$@"
    ;;
esac
