#!/usr/bin/env bash
# tests/with_slurm.sh FOLDER COMMAND...
# Runs the command beside a Slurm of one node, whose files and job log (jobs.txt) go to FOLDER.
# It has namespaces of its own: loopback is its only network, and the daemons end with the command.
set -euo pipefail
if [ $$ != 1 ]; then
    exec unshare --net --mount --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi
folder=$(realpath "$1")
shift
PATH=$PATH:/usr/sbin:/sbin
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no name if 127.0.0.1 is the only address.
mkdir -p "$folder/state" "$folder/spool"

mungekey --create --keyfile "$folder/munge.key"
munged --force --socket "$folder/munge" --key-file "$folder/munge.key" \
    --pid-file "$folder/munge.pid" --log-file "$folder/munge.log" --seed-file "$folder/munge.seed"

mount --bind "$folder" /etc/slurm # Snakemake's jobs do not inherit SLURM_CONF.
cat > /etc/slurm/slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
JobCompType=jobcomp/filetxt
JobCompLoc=$folder/jobs.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=all Nodes=ALL Default=YES State=UP
END
slurmctld
slurmd
timeout 60 sh -c 'until [ "$(sinfo --noheader --format %t)" = idle ]; do sleep 1; done'
"$@"
