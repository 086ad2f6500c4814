#!/usr/bin/env bash
# docker-compose.yml brings the image up, confined and limited, and takes it down again.

# shellcheck source=lib/image.sh
source "$(dirname "$0")/lib/image.sh"

need "conda-forge's docker-compose" docker-compose
need_ports 18304

unset PORT CPUS MEMORY
export DOCKER_HOST=unix://$scratch/podman.sock

compose() {
    docker-compose --project-name nqueens-test --env-file /dev/null --progress quiet \
        --file "$repository/docker-compose.yml" "$@"
}

# Publishing a port would change this machine's firewall, so the service listens on loopback.
compose_on_loopback() {
    compose --file "$scratch/loopback.yml" "$@"
}

cat >"$scratch/loopback.yml" <<END
services:
  nqueens:
    image: localhost/nqueens:$(native_arch)
    network_mode: host
    ports: !reset []
    environment:
      NQUEENS_BIND: 127.0.0.1:18304
END

expect "published port" 8080:8080 \
    "$(compose config --format json | jq -r '.services.nqueens.ports[] | "\(.published):\(.target)"')"

build_image "$(native_arch)"
start engine podman system service --time 0 "$DOCKER_HOST"
wait_until 30 "the engine listens" test -S "$scratch/podman.sock"

at_exit compose_on_loopback down
NQUEENS_MAX_N=15 compose_on_loopback up --detach --no-build --pull never
container=$(compose_on_loopback ps --quiet)

expect_service http://127.0.0.1:18304
expect "a setting from the shell" 15 "$(get http://127.0.0.1:18304/limits | jq .max_n)"
expect "jobs that fit the memory limit" 38 "$(get http://127.0.0.1:18304/limits | jq .max_jobs)"
podman healthcheck run "$container" || fail "the health check fails"
expect_confined "$container"
expect_container "memory limit" $((512 << 20)) "$container" '{{.HostConfig.Memory}}'
expect_container "CPU limit" 200000/100000 "$container" '{{.HostConfig.CpuQuota}}/{{.HostConfig.CpuPeriod}}'

compose_on_loopback stop
expect_container "exit code" 0 "$container" '{{.State.ExitCode}}'
