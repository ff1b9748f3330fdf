# From the repository's root:  docker build -f deploy/Dockerfile -t tablelog .

FROM python:3.13-slim-trixie AS build
WORKDIR /src
COPY . .
# Set-up brings uv and Node and builds the web client. Then the locked versions are installed apart from the source.
RUN python deploy/bootstrap.py setup \
    && UV_PROJECT_ENVIRONMENT=/opt/tablelog .tools/uv-*/uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim-trixie
RUN useradd --system --uid 10001 --user-group --home-dir /data tablelog \
    && install -d -o tablelog -g tablelog -m 700 /data
COPY --from=build /opt/tablelog /opt/tablelog
ENV PATH=/opt/tablelog/bin:$PATH \
    TABLELOG_HOST=0.0.0.0 \
    TABLELOG_PORT=8420 \
    TABLELOG_DATA_DIR=/data \
    TABLELOG_CACHE_DIR=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"TABLELOG_PORT\"]}/readyz', timeout=5)"]
ENTRYPOINT ["tablelog"]
CMD ["serve"]
