#!/bin/sh
#SBATCH --job-name=nqueens-merge
#SBATCH --output=total.txt
#SBATCH --error=logs/merge.log
#SBATCH --open-mode=truncate
#SBATCH --requeue

# Adds up the shards in the working folder. Argument: the nqueens binary.

exec "$1" merge "$PWD"
