# Build from the project's root: docker build -f deploy/Dockerfile -t vortejo .
FROM python:3.11-slim AS build
RUN python -m venv /opt/vortejo
WORKDIR /source
COPY requirements/runtime.txt requirements/
RUN /opt/vortejo/bin/pip install --no-cache-dir --no-deps --requirement requirements/runtime.txt
COPY . .
RUN /opt/vortejo/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data vortejo \
    && install -d -o vortejo -g vortejo -m 0700 /data
COPY --from=build /opt/vortejo /opt/vortejo
ENV PATH=/opt/vortejo/bin:$PATH \
    NUMBA_CACHE_DIR=/data/.cache/numba \
    VORTEJO_DATA=/data \
    VORTEJO_HOST=0.0.0.0
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz', timeout=4)"]
ENTRYPOINT ["vortejo"]
CMD ["serve"]
