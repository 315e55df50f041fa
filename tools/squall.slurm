#!/usr/bin/env bash
# A Slurm job that stops with a checkpoint before its time runs out, requeues itself, and goes on.
#   sbatch --nodes 2 --time 4:00:00 squall.slurm mesh.msh case.ini
# Arguments after those two go to squall. SQUALL replaces the command, as in
# SQUALL="squall-bind squall". Edit the lines below to suit your cluster.
#SBATCH --job-name squall
#SBATCH --ntasks-per-node 4
#SBATCH --gpus-per-node 4
#SBATCH --time 1:00:00
#SBATCH --signal USR1@120
#SBATCH --requeue
#SBATCH --open-mode append
set -uo pipefail
mesh=${1:?give a mesh and an .ini file} config=${2:?give a mesh and an .ini file}
shift 2
read -ra squall <<<"${SQUALL:-squall}"

# The ranks get USR1 from Slurm. On preemption everything gets TERM, and this script must outlive them.
trap : TERM
pointer=squall-$SLURM_JOB_ID.checkpoint  # a requeued job keeps its number

if [[ -s $pointer ]]; then
  srun "${squall[@]}" restart --checkpoint-name-to "$pointer" "$@" "$mesh" "$(<"$pointer")" "$config"
else
  srun "${squall[@]}" run --checkpoint-name-to "$pointer" "$@" "$mesh" "$config"
fi
status=$?

# A job that was cancelled is no longer running, and stays so.
if [[ $status -eq 75 && $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  scontrol requeue "$SLURM_JOB_ID"
elif [[ $status -eq 0 || $status -eq 5 ]]; then
  rm -f "$pointer"
fi
exit "$status"
