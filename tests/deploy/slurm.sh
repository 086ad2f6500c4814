#!/usr/bin/env bash
# deploy/slurm on a real two-node cluster: a count survives losing a node, and resumes.

: "${TIME_LIMIT:=600}"
# shellcheck source=lib/common.sh
source "$(dirname "$0")/lib/common.sh"

need_root
need_binary
need "Debian's munge" munged mungekey
need "Debian's slurmctld" slurmctld
need "Debian's slurmd" slurmd
need "Debian's slurm-client" sbatch scancel scontrol sinfo squeue
need "Debian's procps" pgrep
need_ports 18320 18321 18322

submit=$repository/deploy/slurm/submit.sh

start_cluster() {
    # munged insists that everyone can reach its socket.
    chmod 755 "$scratch"
    mkdir "$scratch"/{state,n1,n2}
    export SLURM_CONF=$scratch/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost
SlurmctldPort=18320
SlurmUser=root
# A requeued task waits until its old credential has expired.
AuthInfo=socket=$scratch/munge.sock,cred_expire=10
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/%n
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/%n.pid
SchedulerParameters=sched_interval=2,batch_sched_delay=0
ProctrackType=proctrack/linuxproc
MailProg=/bin/true
NodeName=n[1-2] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[18321-18322] CPUs=1
PartitionName=all Nodes=ALL Default=YES
END
    mungekey --create --keyfile "$scratch/munge.key"
    start munged munged --foreground --key-file "$scratch/munge.key" --socket "$scratch/munge.sock" \
        --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" --origin 127.0.0.1
    wait_until 10 "munged listens" test -S "$scratch/munge.sock"
    start slurmctld slurmctld -D
    start n1 slurmd -D -N n1
    start n2 slurmd -D -N n2
    wait_until 60 "both nodes are idle" nodes_are_idle
    at_exit cancel_jobs
}

nodes_are_idle() {
    [[ $(sinfo --noheader --format '%D %t') == "2 idle" ]]
}

queue_is_empty() {
    local jobs
    jobs=$(squeue --noheader) && echo "$jobs" && [[ -z $jobs ]]
}

cancel_jobs() {
    scancel --me
    (wait_until 15 "the jobs have ended" queue_is_empty)
}

# Slurm calls a task running before its process exists. Sets $task to its id.
n2_is_counting() {
    task=$(squeue --noheader --array --nodelist n2 --states running --format %i)
    [[ -n $task ]] && pgrep --full -- "--out $folder --shard ${task#*_} "
}

task_field() {
    scontrol show job "$task" | grep -oP "\\s$1=\\K\\S+"
}

survives_losing_a_node() {
    local folder=$scratch/n19 task
    # The slowest back end, so that the node goes down in the middle of a shard.
    NQUEENS_SIMD=portable "$submit" 19 4 "$folder"
    wait_until 60 "n2 is counting" n2_is_counting
    scontrol update nodename=n2 state=down reason=test
    expect_failure "a second submission is refused" "still at work" "$submit" 19 4 "$folder"

    wait_until 400 "the jobs have ended" queue_is_empty
    expect "restarts of the task from n2" 1 "$(task_field Restarts)"
    expect "the node that finished it" n1 "$(task_field NodeList)"
    expect "total for n = 19" 4968057848 "$(<"$folder/total.txt")"
}

resumes() {
    local folder="$scratch/unique 12"
    "$submit" 12 4 "$folder" --unique --time=5
    wait_until 60 "the jobs have ended" queue_is_empty
    expect "unique total for n = 12" 1787 "$(<"$folder/total.txt")"
    expect "a finished count prints its total" 1787 "$("$submit" 12 4 "$folder" --unique)"
    expect_failure "but not for another n" "another run" "$submit" 13 4 "$folder" --unique

    rm "$folder"/{total.txt,shard-1-of-4.json,logs/*}
    echo damaged >"$folder/shard-3-of-4.json"
    expect_failure "another count cannot resume it" "cannot resume" "$submit" 12 4 "$folder"
    "$submit" 12 4 "$folder" --unique --wait
    expect "tasks that ran again" "shard-1.log shard-3.log" "$(cd "$folder/logs" && echo shard-*)"
    expect "total after resuming" 1787 "$(<"$folder/total.txt")"
}

counts_a_position() {
    local folder=$scratch/position total
    total=$("$NQUEENS_BIN" count 14 --queens 3:4 --blocked 0:0)
    expect_failure "a bad position is refused" "off the" "$submit" 14 3 "$folder" --queens 3:14
    "$submit" 14 3 "$folder" --queens e11 --blocked=0:0 --wait
    expect "total for a position" "$total" "$(<"$folder/total.txt")"

    rm "$folder"/{total.txt,shard-0-of-3.json}
    expect_failure "another position cannot resume it" "cannot resume" "$submit" 14 3 "$folder" --queens 3:4
    "$submit" 14 3 "$folder" --queens 3:4 --blocked a14 --wait
    expect "total after resuming a position" "$total" "$(<"$folder/total.txt")"
}

explains_failed_shards() {
    local folder=$scratch/failing
    cat >"$scratch/failing-nqueens" <<END
#!/bin/sh
case "\$*" in *"--shard 1 "*) exit 1 ;; esac
exec "$NQUEENS_BIN" "\$@"
END
    chmod +x "$scratch/failing-nqueens"
    NQUEENS_BIN=$scratch/failing-nqueens "$submit" 8 2 "$folder"
    wait_until 60 "the jobs have ended" queue_is_empty
    [[ ! -s $folder/total.txt ]] || fail "there is a total although a shard failed"
    expect "the merge after a failed shard" "missing shards: 1" "$(grep -o 'missing shards.*' "$folder/logs/merge.log")"
}

start_cluster
resumes
counts_a_position
explains_failed_shards
survives_losing_a_node
