#!/usr/bin/env bash
# Runs every deployment test, or those named, and goes on after a failure.

(($#)) || set -- replicas kubernetes slurm image compose image-arm

# Each test has a process group of its own, which Ctrl-C does not reach.
trap 'kill $!; wait; exit 130' INT TERM

summary=() status=0
for test; do
    echo "== $test"
    SECONDS=0
    "$(dirname "$0")/$test.sh" &
    if wait $!; then outcome=passed; else outcome=FAILED status=1; fi
    summary+=("$test: $outcome in $SECONDS s")
done
printf '%s\n' "== summary" "${summary[@]}"
exit $status
