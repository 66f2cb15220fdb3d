# From the repository's root: docker build --file docker/Dockerfile --tag foke .

# Debian's Python needs no library path, which the code runner's boundary would hide.
FROM debian:bookworm-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        bubblewrap ca-certificates curl libgomp1 python3 tzdata \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
RUN python3 -m venv /opt/foke
ENV PATH=/opt/foke/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source
COPY requirements.txt .
# PyPI's torch would bring gigabytes of CUDA.
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch==2.13.0
COPY . .
RUN pip install --constraint requirements.txt .

FROM base
RUN useradd --uid 1000 --create-home foke \
    && install --directory --owner foke --group foke --mode 700 /data /data/files /models /backups
COPY --from=build /opt/foke /opt/foke
ENV PATH=/opt/foke/bin:$PATH FOKE_DATA_DIR=/data HF_HOME=/models LANG=C.UTF-8 PYTHONUNBUFFERED=1
USER 1000
WORKDIR /home/foke
EXPOSE 8000
CMD ["foke", "serve", "--host", "0.0.0.0"]
