#!/bin/sh
#SBATCH --job-name=nqueens-count
#SBATCH --output=logs/shard-%a.log
#SBATCH --open-mode=append
#SBATCH --requeue

# One task of the array: computes its shard into the working folder.
# Arguments: the nqueens command that counts, such as `nqueens count 22 --shards 64`.

exec "$@" --out "$PWD" --shard "$SLURM_ARRAY_TASK_ID" --threads "$SLURM_CPUS_ON_NODE" --progress
