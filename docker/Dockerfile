# From the repository's top: docker build -f docker/Dockerfile -t morpion .
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
    gcc libc6-dev make cmake pkg-config python3 esbuild dpkg-dev file libmicrohttpd-dev \
    libjansson-dev libsqlite3-dev libpq-dev libsodium-dev libssl-dev libicu-dev uthash-dev \
    libcurl4-openssl-dev libcsv-dev libqrencode-dev zlib1g-dev libarchive-dev libseccomp-dev
COPY . /source
RUN cmake -S /source -B /build && cmake --build /build --parallel "$(nproc)" && \
    cpack --config /build/CPackConfig.cmake -B /package

FROM ${BASE}
COPY --from=build /package/*.deb /tmp/
# The package names the libraries that it needs. The user's number is fixed for bind mounts. The
# package's settings are only for systemd, and go with the admin token that it has made.
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin morpion && \
    install -d -o morpion -g morpion -m 700 /data && \
    apt-get update && \
    apt-get install -y --no-install-recommends /tmp/*.deb libpq5 ca-certificates curl && \
    rm -rf /etc/morpion /tmp/*.deb /var/lib/apt/lists/* /var/cache/apt/archives/*.deb
USER 10001:10001
WORKDIR /data
VOLUME /data
ENV MORPION_LISTEN=0.0.0.0:8080 MORPION_DB=/data/morpion.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${MORPION_LISTEN##*:}/healthz"
ENTRYPOINT ["morpion"]
CMD ["serve"]
