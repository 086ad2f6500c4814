# shellcheck shell=bash
# What every deployment test starts with: a time limit, a scratch folder, clean-up and assertions.

set -euo pipefail

# Runs the test again under `timeout`, which interrupts it when time is up.
if [[ -z ${UNDER_TIMEOUT:-} ]]; then
    UNDER_TIMEOUT=1 exec timeout --verbose --kill-after=30 "${TIME_LIMIT:-300}" "$BASH" "$0" "$@"
fi

repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
scratch=$(mktemp -d)
clean_ups=()
PATH=$PATH:/usr/sbin

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

pass() {
    echo "ok: $*"
}

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $3 == "$2" ]] || fail "$1: expected '$2', got '$3'"
    pass "$1: $3"
}

# expect_failure WHAT MESSAGE COMMAND...
expect_failure() {
    local output
    if output=$("${@:3}" 2>&1); then fail "$1: the command succeeded: $output"; fi
    [[ $output == *"$2"* ]] || fail "$1: expected '$2' in: $output"
    pass "$1"
}

# need PACKAGE TOOL...
need() {
    local tool
    for tool in "${@:2}"; do
        command -v "$tool" >/dev/null || fail "$tool is not on PATH; it comes with $1"
    done
}

need_root() {
    ((EUID == 0)) || fail "this test must run as root"
}

need_binary() {
    NQUEENS_BIN=$(realpath -m "${NQUEENS_BIN:-$repository/target/release/nqueens}")
    [[ -x $NQUEENS_BIN ]] || fail "no $NQUEENS_BIN; run 'cargo build --release' or set NQUEENS_BIN"
    export NQUEENS_BIN
}

# Without this, a test could talk to a server that it did not start.
need_ports() {
    local port
    need "Debian's iproute2" ss
    for port; do
        [[ -z $(ss -Hltn "sport = :$port") ]] || fail "port $port is in use"
    done
}

# wait_until SECONDS WHAT COMMAND...
wait_until() {
    local deadline=$((SECONDS + $1))
    until "${@:3}" &>"$scratch/last-attempt"; do
        ((SECONDS < deadline)) || fail "waited $1 s until $2: $(<"$scratch/last-attempt")"
        sleep 0.1
    done
}

get() {
    curl --silent --show-error --fail --noproxy '*' --max-time 60 "$@"
}

# expect_service URL: it becomes ready, and its solver works.
expect_service() {
    wait_until 30 "$1 is ready" get "$1/readyz"
    expect "solutions for n = 12" 14200 "$(get "$1/count/12" | jq .count)"
}

# stall_reader PORT: begins a long listing and reads no further. Its descriptor is in $reader.
stall_reader() {
    local status
    exec {reader}<>"/dev/tcp/127.0.0.1/$1"
    printf 'GET /solutions/14 HTTP/1.1\r\nHost: localhost\r\n\r\n' >&"$reader"
    read -r -t 30 -u "$reader" _ status _ || true
    [[ $status == 200 ]] || fail "a listing began with status '$status'"
}

# start NAME COMMAND...: runs it in the background until the test ends. Its process id is in $!.
start() {
    # Out of an interrupt's reach, since the clean-up may still need it.
    setsid "${@:2}" &>"$scratch/$1.log" &
    at_exit stop $!
}

stop() {
    kill "$1" && wait "$1"
}

# Commands run in the reverse of the order in which they were given.
at_exit() {
    clean_ups=("${*@Q}" "${clean_ups[@]}")
}

clean_up() {
    local status=$? command
    trap '' INT TERM
    if ((status != 0)); then
        find "$scratch" -maxdepth 1 -name '*.log' -exec tail --verbose --lines 15 {} + >&2
    fi
    for command in "${clean_ups[@]}"; do
        eval "$command" &>/dev/null || true
    done
    rm -rf "$scratch"
}

trap clean_up EXIT
trap 'trap "" INT TERM; fail "interrupted"' INT TERM

need "Debian's curl" curl
need "Debian's jq" jq
