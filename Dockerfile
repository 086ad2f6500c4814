# Any Debian-based image with Rust will do.
ARG BUILDER=rust:1.94-slim-bookworm

# The compiler runs natively and cross-compiles, since emulating it would be many times slower.
FROM --platform=$BUILDPLATFORM $BUILDER AS build
ARG TARGETARCH

# Sets Cargo up for the target's CPU, and installs a cross toolchain if the builder lacks one.
RUN set -eu; \
    case "$TARGETARCH" in \
        amd64) cpu=x86_64  gcc=gcc-x86-64-linux-gnu ;; \
        arm64) cpu=aarch64 gcc=gcc-aarch64-linux-gnu ;; \
        *) echo "cannot build for '$TARGETARCH', only for amd64 and arm64" >&2; exit 1 ;; \
    esac; \
    target=$cpu-unknown-linux-gnu linker=$cpu-linux-gnu-gcc; \
    if ! command -v "$linker"; then \
        apt-get update; \
        apt-get install -y --no-install-recommends "$gcc" "libc6-dev-$TARGETARCH-cross"; \
    fi; \
    [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || rustup target add "$target"; \
    mkdir -p /.cargo; \
    printf '%s\n' \
        "build.target = '$target'" \
        "target.$target.linker = '$linker'" \
        "target.$target.rustflags = ['-C', 'target-feature=+crt-static']" \
        > /.cargo/config.toml

WORKDIR /source
COPY . .

# The caches keep the dependencies between builds. Cargo judges by file times, so without `touch`
# an older checkout would get a newer one's binary.
RUN --mount=type=cache,id=nqueens-crates,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,id=nqueens-target,target=/target,sharing=locked \
    find . -type f -exec touch {} + && \
    cargo install --locked --path . --target-dir /target --root /installed

FROM scratch
COPY --from=build /installed/bin/nqueens /nqueens

# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532

# Every address, IPv4 and IPv6. No port here, so that a platform's PORT takes effect.
ENV NQUEENS_BIND=::
EXPOSE 8080

HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/nqueens", "health"]
ENTRYPOINT ["/nqueens"]
