# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/casino \
    && /opt/casino/bin/pip install --no-cache-dir --constraint deploy/requirements.txt ".[redis]"

FROM python:3.11-slim-bookworm
# pg_dump and pg_restore are for `casino backup` and `casino restore`. They must be of the
# server's major version, and Debian has only one, so they come from PostgreSQL's own packages.
ARG POSTGRES_VERSIONS="15 16 17 18"
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get install -y --no-install-recommends $(printf 'postgresql-client-%s ' $POSTGRES_VERSIONS) \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 999 --create-home casino \
    && install -d -o casino /var/lib/casino/checkpoints /var/lib/casino/archives
COPY --from=build /opt/casino /opt/casino
ENV PATH=/opt/casino/bin:$PATH \
    CASINO_PRODUCTION=true \
    CASINO_CHECKPOINT_DIR=/var/lib/casino/checkpoints
USER casino
EXPOSE 8000
ENTRYPOINT ["casino"]
CMD ["serve", "web", "--host", "0.0.0.0"]
