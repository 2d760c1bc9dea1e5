# Build from the repository's root: docker build -f docker/Dockerfile -t cgneo .
FROM python:3.12-slim AS build
COPY . /source
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels /source

FROM python:3.12-slim
# Some numerical wheels link against the system OpenMP, which the slim image lacks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/wheels,target=/wheels pip install --no-cache-dir /wheels/*.whl

# The user's home holds cgneo's data and its downloads, so one volume keeps both.
RUN useradd --create-home --uid 1000 cgneo
USER cgneo
VOLUME /home/cgneo
WORKDIR /documents
ENTRYPOINT ["cgneo"]
CMD ["--help"]
