# The server and its browser client, alone in an image. From the repository's root:
#   docker build -f docker/Dockerfile -t snake .
ARG RUST_IMAGE=rust:1.95-slim-bookworm

# WebAssembly is the same on every architecture, so this stage is never emulated.
FROM --platform=$BUILDPLATFORM ${RUST_IMAGE} AS web
RUN test -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" \
    || rustup target add wasm32-unknown-unknown
WORKDIR /src
COPY . .
# Cargo goes by file times, and the cache may be of another checkout. The touch has all our crates rebuilt.
RUN --mount=type=cache,id=snake-web,target=/src/target \
    touch protocol/src/lib.rs \
    && client/web/build /out/web \
    && packaging/licences wasm32-unknown-unknown snake-client >/out/web/licences.txt

FROM ${RUST_IMAGE} AS server
ARG TARGETARCH
WORKDIR /src
COPY . .
# Naming the target keeps static linking away from procedural macros, which must be shared libraries.
RUN --mount=type=cache,id=snake-server-${TARGETARCH},target=/src/target \
    touch protocol/src/lib.rs \
    && host=$(rustc --print host-tuple) \
    && RUSTFLAGS='-C target-feature=+crt-static' cargo build --locked --release --target "$host" -p snake-server \
    && mkdir -p /out/root /out/data \
    && cp "target/$host/release/snake-server" LICENSE /out/root \
    && packaging/licences "$host" snake-server >/out/root/THIRD-PARTY.txt

FROM scratch
COPY --from=server /out/root /
COPY --from=web /out/web /web
# A new volume takes its owner from here.
COPY --from=server --chown=65532:65532 /out/data /data
USER 65532:65532
# The volume is the only place that can be written, so SQLite's temporary files go there too.
ENV PATH=/ TMPDIR=/data SNAKE_DATA=/data SNAKE_WEB=/web
VOLUME /data
EXPOSE 7625
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["/snake-server", "healthcheck"]
ENTRYPOINT ["/snake-server"]
