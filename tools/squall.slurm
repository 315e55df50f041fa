#!/usr/bin/env bash
# A Slurm job that stops with a checkpoint before its time runs out, requeues itself, and goes on.
#   sbatch --nodes 2 --time 4:00:00 squall.slurm mesh.msh case.ini
# Arguments after those two go to squall, as in -b cpu. SQUALL replaces the command, as in
# SQUALL="squall-bind squall". Edit the lines below to suit your cluster.
#SBATCH --job-name squall
#SBATCH --ntasks-per-node 4
#SBATCH --gpus-per-node 4
#SBATCH --mem 32G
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

# Squall keeps the name of its newest solution in this file. A requeued job has the same number, so
# it goes on from there, even after a node has failed.
pointer=squall-$SLURM_JOB_ID.checkpoint
newest() { [[ -s $pointer ]] && cat "$pointer"; }

# If one rank dies, the others would otherwise wait for it until the time limit.
export SLURM_KILL_BAD_EXIT=1

# Without -b cuda, a node with a broken driver would run the case on its CPUs.
options=(-b cuda --checkpoint-name-to "$pointer" "$@")
if start=$(newest); then
  srun "${squall[@]}" restart "${options[@]}" "$mesh" "$start" "$config"
else
  srun "${squall[@]}" run "${options[@]}" "$mesh" "$config"
fi
status=$?

# When the first rank exits with 75, srun ends the others, and may report its own signal instead.
end=$(newest)
if [[ $status -gt 128 && $end != "$start" && $end == *-checkpoint-* ]]; then
  status=75
fi

# A job that was cancelled is no longer running, and stays so.
if [[ $status -eq 75 && $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]]; then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
