# Built from the top of the checkout, as compose.yaml does. The base must be Debian 12.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
# Packages first, so that a change to the code does not install them again.
COPY scripts/common.sh scripts/
RUN bash -ec '. scripts/common.sh; need "${server_packages[@]}"; need_node'
COPY . .
RUN scripts/build && strip build/dread
# The packages of the libraries that the binary loads.
RUN ldd build/dread | awk '/=>/ {sub(".*/", "*/", $3); print $3}' | xargs dpkg-query --search \
    | cut -d: -f1 | sort -u >build/packages

FROM ${BASE}
COPY --from=build /src/build/packages /tmp/packages
RUN apt-get update -qq \
    && xargs apt-get install -y -qq --no-install-recommends </tmp/packages \
    && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/packages \
    && useradd --uid 10001 --user-group --home-dir /data dread \
    && install -d -o dread -g dread -m 700 /data
COPY --from=build /src/build/dread /usr/local/bin/dread

USER 10001:10001
ENV DREAD_DATA=/data DREAD_LISTEN=0.0.0.0:7770 DREAD_HTTP=0.0.0.0:7771
VOLUME /data
EXPOSE 7770 7771
HEALTHCHECK --interval=10s --timeout=25s --start-period=10s CMD ["dread", "health"]
ENTRYPOINT ["dread"]
CMD ["serve"]
