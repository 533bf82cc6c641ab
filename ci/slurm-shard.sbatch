#!/usr/bin/env bash
#SBATCH --job-name=heel
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --time=60
#SBATCH --requeue
# One task of ci/slurm-gate's array. Slurm runs a copy of this file, so the path of ci/shard comes
# first; the rest are its arguments after K.
exec "$1" "$SLURM_ARRAY_TASK_ID" "${@:2}" --jobs "${SLURM_CPUS_PER_TASK:-1}"
