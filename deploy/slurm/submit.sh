#!/usr/bin/env bash
# Submits a count as a Slurm job array, and a merge that follows it.

set -euo pipefail

usage() {
    cat <<END
Usage: $0 N SHARDS FOLDER [--unique | POSITION] [SBATCH_OPTION...]

Counts the solutions for N queens in SHARDS tasks, and writes the total to FOLDER/total.txt.
Running it again submits only the shards that FOLDER lacks, or prints the total if it has all.

  --unique        Count solutions that differ only by rotation or reflection as one
  POSITION        Any of --queens, --givens, --columns, --blocked and --base, as for nqueens count
  SBATCH_OPTION   Goes to sbatch: --partition=long --time=2:00:00 --cpus-per-task=8 --wait ...

Every node must see FOLDER and the binary, which is NQUEENS_BIN or else nqueens on PATH.
END
}

fail() {
    echo "error: $*" >&2
    exit 1
}

# Prints the shards to compute, as a list for --array.
missing_shards() {
    local report missing file
    if [[ -z $(find "$folder" -maxdepth 1 -name '*.json' -print -quit) ]]; then
        echo "0-$((shards - 1))"
        return
    fi
    report=$("$nqueens" merge "$folder" 2>&1) || true
    missing=$(sed -n 's/^ *missing shards: //p' <<<"$report")
    for file in "$folder"/shard-*-of-"$shards".json; do
        [[ -n $missing && ${file##*/} =~ ^shard-([0-9]+)- && $report != *"${file##*/} is"* ]] || continue
        # Asked for a shard that is there, `count` only checks that the folder is of this count.
        report=$("$nqueens" "${count[@]}" --out "$folder" --shard "${BASH_REMATCH[1]}" --timeout 1m 2>&1) || break
        echo "$missing"
        return
    done
    fail "'${count[*]}' cannot resume in this folder:"$'\n'"${report#error: }"
}

# Prints the new job's id.
submit() {
    sbatch --parsable --chdir="$folder" "${sbatch_options[@]}" "$@" | cut -d';' -f1
}

positional=() sbatch_options=() unique=() position=()
while (($# > 0)); do
    case $1 in
        -h | --help) usage && exit ;;
        --unique) unique=(--unique) ;;
        --queens=?* | --givens=?* | --columns=?* | --blocked=?* | --base=?*) position+=("$1") ;;
        --queens* | --givens* | --columns* | --blocked* | --base*)
            [[ $1 != *= && -n ${2-} ]] || fail "${1%=} needs a value"
            position+=("$1=$2")
            shift
            ;;
        *) if ((${#positional[@]} < 3)) && [[ $1 != -* ]]; then
            positional+=("$1")
        else
            sbatch_options+=("$1")
        fi ;;
    esac
    shift
done
((${#positional[@]} == 3)) || { usage >&2 && exit 2; }

n=${positional[0]} shards=${positional[1]}
[[ $n =~ ^([1-9]|[12][0-9]|3[0-2])$ ]] || fail "N is '$n', but must be from 1 to 32"
[[ $shards =~ ^[1-9][0-9]*$ ]] || fail "SHARDS is '$shards', but must be a number from 1 up"
count=(count "$n" "${unique[@]}" "${position[@]}" --shards "$shards")

command -v sbatch >/dev/null || fail "sbatch is not on PATH; run this on a Slurm login node"
nqueens=$(command -v "${NQUEENS_BIN:-nqueens}") || fail "put nqueens on PATH, or set NQUEENS_BIN"
nqueens=$(realpath "$nqueens")
((${#unique[@]} == 0 || ${#position[@]} == 0)) || fail "--unique is for the empty board"
# A mistake in the position is better told now than by every task. Exit code 1 only means that the
# position is not yet a solution.
((${#position[@]} == 0)) || "$nqueens" check "$n" "${position[@]}" </dev/null >/dev/null || (($? == 1))
scripts=$(dirname "$(realpath "$0")")
mkdir -p "${positional[2]}/logs"
folder=$(realpath "${positional[2]}")

# With every shard there, `count` only checks that they are of this count and adds them up.
if "$nqueens" merge "$folder" &>/dev/null; then
    exec "$nqueens" "${count[@]}" --out "$folder"
fi

busy_folders=$(squeue --me --noheader --name=nqueens-count,nqueens-merge --format=%Z)
if grep -qFx "$folder" <<<"$busy_folders"; then
    fail "jobs are still at work on $folder; see 'squeue --me'"
fi

missing=$(missing_shards)
array=$(submit --array="$missing" "$scripts/shard.sbatch" "$nqueens" "${count[@]}") ||
    fail "the array failed or was refused; SHARDS may not exceed the cluster's MaxArraySize"
echo "Job $array counts shards $missing." >&2

# After failures too, so that the merge names what is missing and does not wait for ever.
merge=$(submit --dependency="afterany:$array" --cpus-per-task=1 "$scripts/merge.sbatch" "$nqueens")
echo "Job $merge writes the total to $folder/total.txt. Errors go to $folder/logs." >&2
