#!/usr/bin/env bash
# The image builds, serves within tight limits, stops cleanly, and counts shards on a volume.

# shellcheck source=lib/image.sh
source "$(dirname "$0")/lib/image.sh"

need_ports 18300 18301

image=localhost/nqueens:$(native_arch)
confined=(--read-only --read-only-tmpfs=false --cap-drop all --cpus 1 --memory 256m)
url=http://127.0.0.1:18300

# serve PODMAN_OPTION...: sets $container.
serve() {
    container=$(podman run --detach "${confined[@]}" "$@" "$image")
    at_exit podman rm --force --time 0 "$container"
    wait_until 30 "the health check passes" podman healthcheck run "$container"
}

serve_on_loopback() {
    serve --env NQUEENS_BIND=127.0.0.1:18300
    expect_service $url
}

expect_log() {
    [[ $(podman logs "$container") == *"$1"* ]] || fail "the log lacks '$1'"
    pass "the log has '$1'"
}

# After ten seconds podman kills the container, which then exits with 137.
stops_cleanly() {
    local started=${EPOCHREALTIME/[.,]/}
    podman stop --time 10 "$container" >/dev/null
    expect_container "exit code after $(((${EPOCHREALTIME/[.,]/} - started) / 1000)) ms $1" 0 \
        "$container" '{{.State.ExitCode}}'
}

serves_within_limits() {
    serve_on_loopback
    expect_confined "$container"
    expect_log threads=1
    expect "boards listed for n = 14" 365596 "$(get "$url/solutions/14?format=ndjson" | wc -l)"
    local largest
    largest=$(get $url/limits | jq .max_solve_n)
    ((500000 < largest && largest < 1000000)) || fail "max_solve_n is $largest, which is not for 256 MiB"
    expect "the largest board, solved and checked" true \
        "$(get "$url/solve/$largest" | get "$url/check/$largest" --data-binary @- | jq .solved)"
    get --fail-early $url/{,docs,openapi.json} >/dev/null || fail "an embedded page is missing"
    expect_failure "the health check fails without a service" "no answer" \
        podman exec --env NQUEENS_BIND=127.0.0.1:18301 "$container" /nqueens health
    stops_cleanly "when idle"
}

stops_with_a_stalled_reader() {
    local reader
    serve_on_loopback
    stall_reader 18300
    stops_cleanly "with a stalled reader"
    expect_log "aborting what did not finish"
    exec {reader}>&-
}

# Without a network, so that listening on every address exposes nothing.
follows_port() {
    serve --network none --env PORT=18302
    expect_log 'http://[::]:18302'
}

counts_shards() {
    local nqueens=(podman run --rm "${confined[@]}" --volume "$scratch/shards:/shards" "$image") shard
    install -d -g 65532 -m 2770 "$scratch/shards"
    for shard in 0 1; do
        "${nqueens[@]}" count 12 --shards 2 --shard $shard --out /shards/count
    done
    expect "total of two containers' shards" 14200 "$("${nqueens[@]}" merge /shards/count)"
}

build_image "$(native_arch)"
serves_within_limits
stops_with_a_stalled_reader
follows_port
counts_shards
