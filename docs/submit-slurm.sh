#!/usr/bin/env bash
# Submits a batch to Slurm as a job array, and a merge that runs after it.
#
#   submit-slurm.sh SHARDS FOLDER SETTINGS...
#   submit-slurm.sh 100 study --tours 1e13 --seed 42
#
# The report, its CSV and its JSON appear in FOLDER, which every node must see. A requeued task
# continues from its checkpoint, and so does every task if you run the same command again.
# A folder holds one study: other settings or another number of shards are refused.
# Slurm's default MaxArraySize allows 1000 shards.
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

refuse() {
    echo "error: $*" >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ ]] || refuse "usage: $0 SHARDS FOLDER --tours N --seed S [SETTINGS...]"
shards=$1 folder=$2 is_new=
shift 2
program=$(command -v knight-batch) || refuse "knight-batch is not on the PATH"
program=$(realpath "$program")

for word; do
    case ${word%%=*} in
    -j* | -qj* | --threads) refuse "$word is not for this script: CPUS sets the threads of each task" ;;
    --checkpoint | --shard | -o* | -qo* | --out | --csv | --json | --html | --svg | --square-csv | --each)
        refuse "$word is not for this script, which names the shards and the files itself"
        ;;
    esac
done

# The settings of a saved file, as the program spells them, so that 1e5 and 100000 are alike.
settings_in() {
    sed -n '/^  "settings"/,/^  }/s/^    //p' | tr -d '"' | paste -sd ' '
}

# The first of so many shards has no tours, so this only checks the settings.
trial=$("$program" "$@" --shard 1/10000000000000000 --json -)
study="shards: $shards, $(settings_in <<<"$trial")"

require_same_study() {
    [[ $1 == "$study" ]] || refuse "'$folder' holds another study; choose a new folder"$'\n'"  it has:   $1"$'\n'"  you gave: $study"
}

mkdir -p "$folder"
# The record is made before any task runs. A folder that has parts but no record is known by them.
for saved in "$folder"/checkpoint-*.json "$folder"/part-*.json; do
    [[ -e $saved && ! -e $folder/study.txt ]] || continue
    require_same_study "shards: $(sed -n 's|^    "shard": ".*/\(.*\)",|\1|p' "$saved"), $(settings_in <"$saved")"
done
if (set -o noclobber && echo "$study" >"$folder/study.txt") 2>/dev/null; then
    is_new=yes
else
    require_same_study "$(<"$folder/study.txt")"
fi

# The tasks run in the folder, and a drawing may change, so they get the board that it stood for.
settings=()
while (($#)); do
    case $1 in
    --shape | --shape=*)
        [[ $1 == *=* ]] || shift
        settings+=(--board "$(sed -n 's/^    "board": "\(.*\)",/\1/p' <<<"$trial")")
        settings+=(--holes "$(sed -n 's/^    "holes": \[\(.*\)\].*/\1/p' <<<"$trial" | tr -d '" ')")
        ;;
    --squares) shift ;;
    --squares=*) ;;
    *) settings+=("$1") ;;
    esac
    shift
done

submit=(sbatch --parsable --chdir "$(realpath "$folder")" --open-mode append)
array=$("${submit[@]}" --job-name knight-batch --array "1-$shards" --requeue \
    --cpus-per-task "${CPUS:-1}" --output 'part-%a.log' "$0" --task "$program" "$shards" "${settings[@]}") || {
    # A study that never began must not hold the folder.
    [[ -z $is_new ]] || rm "$folder/study.txt"
    refuse "Slurm refused the array of $shards tasks; its default MaxArraySize allows 1000"
}
array=${array%%;*}
# After any ending, not only success, so that the merge's log names the parts that are missing.
merge=$("${submit[@]}" --job-name knight-merge --dependency "afterany:$array" \
    --output merge.log "$0" --merge "$program")
echo "array job $array, merge job ${merge%%;*}"
