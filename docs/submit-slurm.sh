#!/usr/bin/env bash
# Submits a batch to Slurm as a job array, and a merge that runs after it.
#
#   submit-slurm.sh SHARDS FOLDER SETTINGS...
#   submit-slurm.sh 100 study --tours 1e13 --seed 42
#
# The report, its CSV and its JSON appear in FOLDER, which every node must see. A requeued task
# continues from its checkpoint, and so does every task if you run the same command again.
# Choose a partition, an account or a time limit with SBATCH_PARTITION, SBATCH_ACCOUNT and
# SBATCH_TIMELIMIT, and the threads of each task with CPUS (default 1).
set -euo pipefail

# Slurm runs its own copy of this script, in FOLDER, with one of these as the first argument.
case ${1:-} in
--task)
    program=$2 shards=$3 index=$SLURM_ARRAY_TASK_ID
    shift 3
    # The total and the threads are passed in, because a task run again on its own sees an array
    # of one, and a one-CPU task may still see every core.
    exec "$program" "$@" --shard "$index/$shards" --threads "$SLURM_CPUS_PER_TASK" \
        --checkpoint "checkpoint-$index.json" --json "part-$index.json"
    ;;
--merge)
    exec "$2" merge part-*.json --out report.txt --json report.json
    ;;
esac

if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS FOLDER --tours N --seed S [SETTINGS...]" >&2
    exit 2
fi
shards=$1 folder=$2
shift 2
program=$(command -v knight-batch) || {
    echo "knight-batch is not on the PATH" >&2
    exit 2
}
program=$(realpath "$program")

# The first of so many shards has no tours, so this only checks the settings.
"$program" "$@" --shard 1/10000000000000000 --json /dev/null --quiet
mkdir -p "$folder"

submit=(sbatch --parsable --chdir "$(realpath "$folder")" --open-mode append)
array=$("${submit[@]}" --job-name knight-batch --array "1-$shards" --requeue \
    --cpus-per-task "${CPUS:-1}" --output 'part-%a.log' "$0" --task "$program" "$shards" "$@")
array=${array%%;*}
# After any ending, not only success, so that the merge's log names the parts that are missing.
merge=$("${submit[@]}" --job-name knight-merge --dependency "afterany:$array" \
    --output merge.log "$0" --merge "$program")
echo "array job $array, merge job ${merge%%;*}"
