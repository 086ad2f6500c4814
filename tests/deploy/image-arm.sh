#!/usr/bin/env bash
# The image cross-builds for Arm, and its binary answers under emulation.

# shellcheck source=lib/image.sh
source "$(dirname "$0")/lib/image.sh"

need "Debian's qemu-user" qemu-aarch64
need "Debian's gcc-aarch64-linux-gnu (add libc6-dev-arm64-cross)" aarch64-linux-gnu-gcc
need_ports 18303
[[ -d $(rustc --print target-libdir --target aarch64-unknown-linux-gnu) ]] ||
    fail "rustc lacks the Arm standard library; run 'rustup target add aarch64-unknown-linux-gnu'"

image=localhost/nqueens:arm64

build_image arm64
expect "architecture" arm64 "$(podman image inspect --format '{{.Architecture}}' $image)"

container=$(podman create --arch arm64 $image)
at_exit podman rm "$container"
podman cp "$container:/nqueens" "$scratch/nqueens"

# No library path is given to qemu, so only a static binary starts.
export NQUEENS_BIND=127.0.0.1:18303
start service qemu-aarch64 "$scratch/nqueens" --simd neon
service=$!
expect_service "http://$NQUEENS_BIND"
expect "boards listed for n = 10" 724 "$(get "http://$NQUEENS_BIND/solutions/10" | jq '.solutions | length')"
qemu-aarch64 "$scratch/nqueens" health || fail "the health check fails"
stop "$service" || fail "the service exits with $? on SIGTERM"
pass "it passes its health check and stops cleanly"
