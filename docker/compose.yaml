# FOKE on one machine. See docs/deployment.md.
name: foke

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates

x-image: &image
  <<: *service
  image: foke
  pull_policy: never
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-foke: &foke
  <<: *image
  env_file: .env
  environment:
    FOKE_URL: ${FOKE_URL:?Set it in .env}
    FOKE_SECRET_KEY: ${FOKE_SECRET_KEY:?Set it in .env}
    DATABASE_URL: ${DATABASE_URL:-postgres://foke@postgres:5432/foke}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    FOKE_RUNNER: ${FOKE_RUNNER:-http://runner:8100}
  volumes:
    - files:/data/files
    - models:/models
    - backups:/backups
  networks: [outside, data]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-checks: &checks
  interval: 15s
  timeout: 10s
  retries: 3
  start_period: 60s

x-background: &background
  <<: *foke
  healthcheck:
    <<: *checks
    test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]

services:
  proxy:
    <<: *service
    image: caddy:2.11
    # With a slash at the end of the address, Caddy would serve the front page alone.
    command: [sh, -c, 'FOKE_URL="$${FOKE_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      FOKE_URL: ${FOKE_URL:?Set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [outside]
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8081/"]

  migrate:
    <<: *foke
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [foke, migrate, --verbosity, "0"]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *foke
    command: [foke, web, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/healthz"]

  worker-fast:
    <<: *background
    command: [foke, worker, fast, --alive-file, /tmp/alive]
    networks: [outside, data, runner]

  # Niceness counts only inside a container. Between containers, shares do: the usual is 1024.
  worker-slow:
    <<: *background
    command: [foke, worker, slow, --alive-file, /tmp/alive]
    networks: [outside, data, runner]
    cpu_shares: 16

  worker-llm:
    <<: *background
    command: [foke, worker, llm, --alive-file, /tmp/alive]
    cpu_shares: 128

  scheduler:
    <<: *background
    command: [foke, scheduler, --alive-file, /tmp/alive]

  # No settings, no volumes, and a network that holds only workers, which listen on no port.
  runner:
    <<: *image
    command: [foke, runner, --host, 0.0.0.0, --port, "8100"]
    networks: [runner]
    # Docker's own profiles forbid the namespaces and mounts that bubblewrap makes its boundary of.
    security_opt: ["no-new-privileges:true", "seccomp=unconfined", "apparmor=unconfined"]
    read_only: true
    mem_limit: 2g
    pids_limit: 256
    cpu_shares: 128
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8100/"]

  postgres:
    <<: *service
    image: postgres:15
    # The last two keep rows' values out of its log.
    command: [postgres, -c, max_connections=200, -c, shared_buffers=1GB, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: foke
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    shm_size: 256m
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [data]
    healthcheck:
      <<: *checks
      # By TCP, which the server does not answer until its first set-up is over.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, foke]

  redis:
    <<: *service
    image: redis:7
    # Messages only wake workers, so none is saved, and a full Redis may drop them.
    command: [redis-server, --port, "6379", --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    networks: [data]
    healthcheck:
      <<: *checks
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  llm:
    <<: *service
    profiles: [llm]
    image: ghcr.io/ggml-org/llama.cpp:server
    command: [--host, 0.0.0.0, --port, "8080", --ctx-size, "8192", --hf-repo, "${LLM_MODEL:-HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF}"]
    environment:
      LLAMA_CACHE: /models
    volumes: ["llm:/models"]
    networks: [outside]
    cpu_shares: 128
    healthcheck:
      <<: *checks
      start_period: 30m  # for the download
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/health"]

networks:
  outside:
  data: {internal: true}
  runner: {internal: true}

volumes:
  database:
  files:
  backups:
  models:
  certificates:
  llm:
