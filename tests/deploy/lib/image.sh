# shellcheck shell=bash
# Builds the Dockerfile with neither a Docker engine nor a registry. In place of the official Rust
# image it uses a stand-in, made of this machine's Debian packages and Rust toolchain.

: "${TIME_LIMIT:=1800}"
# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_root
need "Debian's buildah" buildah
need "Debian's podman" podman
need "Debian's runc" runc
need "Debian's apt" apt-cache dpkg-query
need "a Rust toolchain" cargo rustc

MAX_IMAGE_BYTES=25000000

# Images and compiled dependencies outlive a test, so that the next one starts warm.
store=$(realpath -m "${IMAGE_STORE:-$repository/target/deploy-tests}")
mkdir -p "$store/tmp"

# The tests run health checks themselves, so podman needs no systemd timers.
export DISABLE_HC_SYSTEMD=true
export CONTAINERS_STORAGE_CONF=$scratch/storage.conf CONTAINERS_CONF=$scratch/containers.conf
cat >"$CONTAINERS_STORAGE_CONF" <<END
[storage]
driver = "overlay"
graphroot = "$store/images"
runroot = "/run/nqueens-deploy-tests"
options.overlay.skip_mount_home = "true"
END
cat >"$CONTAINERS_CONF" <<END
[containers]
netns = "host"
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
pull_policy = "never"
runtime = "runc"
END

# build_image ARCH: makes localhost/nqueens:ARCH, and checks its size.
build_image() {
    local builder started=$SECONDS bytes
    builder=localhost/builder:$({ rustc --print sysroot -vV && builder_packages; } | cksum | tr ' ' -)
    podman image exists "$builder" || make_builder "$builder"
    cargo vendor --quiet --locked --manifest-path "$repository/Cargo.toml" "$store/crates" >/dev/null
    # Fresh file times would make Cargo compile most of the crates again.
    find "$store/crates" -exec touch --date 2000-01-01 {} +

    # Only Docker's format keeps the HEALTHCHECK. Buildah puts cache mounts under TMPDIR, and its
    # older versions leave BUILDPLATFORM unset.
    TMPDIR=$store/tmp buildah build --pull-never --isolation chroot --format docker --layers \
        --platform "linux/$1" --build-arg "BUILDPLATFORM=linux/$(native_arch)" \
        --build-arg "BUILDER=$builder" --volume "$store/crates:/crates:ro" \
        --tag "localhost/nqueens:$1" "$repository" &>"$scratch/build.log" ||
        fail "the image for $1 does not build"
    rm "$scratch/build.log"

    bytes=$(podman image inspect --format '{{.Size}}' "localhost/nqueens:$1")
    ((bytes < MAX_IMAGE_BYTES)) || fail "the image for $1 has $bytes bytes"
    pass "the image for $1 builds in $((SECONDS - started)) s and has $bytes bytes"
}

# The installed packages that compiling needs, with all that they depend on.
builder_packages() {
    local wanted=(dash coreutils findutils gcc libc6-dev)
    if command -v aarch64-linux-gnu-gcc >/dev/null; then
        wanted+=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
    fi
    comm -12 <(dpkg-query --show --showformat '${Package}\n' | sort) \
        <(apt-cache depends --recurse --installed --important "${wanted[@]}" | sort)
}

# make_builder NAME
make_builder() {
    local container root file
    container=$(buildah from scratch)
    at_exit buildah rm "$container"
    root=$(buildah mount "$container")

    mkdir -p "$root"/{tmp,usr/{bin,lib,lib64,sbin,local/cargo}}
    ln -s usr/{bin,lib,lib64,sbin} "$root"
    ln -s gcc "$root/usr/bin/cc"
    builder_packages | xargs dpkg-query --listfiles | while read -r file; do
        if [[ -f $file && $file != /usr/share/* ]]; then echo "${file#/}"; fi
    done | tar -cC / --files-from - | tar -xC "$root" --keep-directory-symlink
    (cd "$(rustc --print sysroot)" && cp -a --parents bin/{cargo,rustc} lib/{*.so*,rustlib} "$root/usr/local")
    printf '%s\n' "source.crates-io.replace-with = 'vendored'" "source.vendored.directory = '/crates'" \
        >"$root/usr/local/cargo/config.toml"

    buildah config --env PATH=/usr/local/bin:/usr/bin --env CARGO_HOME=/usr/local/cargo "$container"
    buildah commit --quiet --rm "$container" "$1" >/dev/null
}

native_arch() {
    dpkg --print-architecture
}

# expect_container WHAT EXPECTED CONTAINER TEMPLATE
expect_container() {
    expect "$1" "$2" "$(podman container inspect --format "$4" "$3")"
}

# expect_confined CONTAINER: asks the kernel, since an engine may accept an option and ignore it.
expect_confined() {
    local process
    process=/proc/$(podman container inspect --format '{{.State.Pid}}' "$1")
    expect "user" 65532 "$(awk '$1 == "Uid:" { print $3 }' "$process/status")"
    expect "capabilities" 0000000000000000 "$(awk '$1 == "CapBnd:" { print $2 }' "$process/status")"
    expect "root file system" ro "$(awk '$2 == "/" { print substr($4, 1, 2) }' "$process/mounts")"
}
