#!/usr/bin/env bash
# Runs a small study through a real one-node SLURM on loopback, with two pretend GPUs.
# Needs root, `make install`, and Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
trap 'find "$work" -path "*slurm_logs*.log" -exec tail -n 20 {} +' ERR
export PATH="$project/.venv/bin:$PATH" SLURM_CONF="$work/slurm.conf"

# The node claims more than it has, so that the profile's requests fit on any machine.
cat > "$SLURM_CONF" <<CONF
ClusterName=propspan
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$work/finished-jobs
ProctrackType=proctrack/linuxproc
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8 RealMemory=64000 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
mknod "$work/gpu0" c 1 3
mknod "$work/gpu1" c 1 5
echo "Name=gpu File=$work/gpu[0-1]" > "$work/gres.conf"
mkdir "$work/state" "$work/spool" "$work/bin"
# The plugin drops SLURM's variables, and the machine's own /etc/slurm should stay as it is.
for tool in sbatch scancel scontrol sinfo squeue srun; do
    printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v $tool)" > "$work/bin/$tool"
    chmod +x "$work/bin/$tool"
done
PATH="$work/bin:$PATH"

mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2> "$work/munged.log" &
timeout 30 sh -c "until [ -S '$work/munge.socket' ]; do sleep 0.2; done"
slurmctld -D &> "$work/slurmctld.log" &
slurmd -D &> "$work/slurmd.log" &
timeout 60 sh -c 'until sinfo --noheader --format %T 2>/dev/null | grep -q idle; do sleep 1; done' ||
    { tail "$work"/*.log; exit 1; }

mkdir "$work/project"
cd "$work/project"
cp -r "$project"/{Snakefile,config.yaml,rules,studies,profiles,envs,sample} .
echo '{only: [frozen-bert], seeds: [1, 2], run_on: [nlp4if], feature_analysis: []}' > small.yaml
# This cluster keeps no accounts.
snakemake --profile profiles/slurm --resources gpu=2 --configfile studies/sample.yaml small.yaml \
    --slurm-status-command squeue --slurm-no-account --slurm-init-seconds-before-status-checks 5

cat results/sample/tables/overview.md
scontrol show job --oneliner | grep 'Comment=rule_train_' > "$work/training"
for wanted in 'JobState=COMPLETED' 'TresPerJob=gres.gpu.1' 'MinMemoryNode=16000M' 'TimeLimit=12:00:00'; do
    [ "$(grep -c "$wanted" "$work/training")" = 2 ] || { echo "Not in both jobs: $wanted"; exit 1; }
done
echo "Both training jobs ran under SLURM with their GPU, memory and time."
