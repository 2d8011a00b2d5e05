# Postgres, two servers and a TLS proxy on one machine. docs/operating.md says what to put in .env.
name: vortejo

x-logging: &logging
  driver: local

x-server: &server
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  ulimits:
    nofile: 65536
  environment:
    VORTEJO_DATABASE_URL: postgresql://vortejo@postgres/vortejo
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    VORTEJO_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
    VORTEJO_TRUSTED_PROXY: 172.29.80.2
    VORTEJO_LOG_FORMAT: json
    # Empty counts as not given. The origin does not follow DOMAIN, since a site keeps the one that it has.
    VORTEJO_ORIGIN: ${VORTEJO_ORIGIN:-}
    VORTEJO_FORGIVE_OUTAGES: ${VORTEJO_FORGIVE_OUTAGES:-}
    VORTEJO_SMTP_URL: ${VORTEJO_SMTP_URL:-}
    VORTEJO_MAIL_FROM: ${VORTEJO_MAIL_FROM:-}
    VORTEJO_WITNESS: ${VORTEJO_WITNESS:-}
  volumes:
    - key:/data  # Both must sign with the same key.
  networks: [front, back]
  depends_on:
    postgres:
      condition: service_healthy
  logging: *logging

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: vortejo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # Over TCP, which the image keeps closed until its first set-up is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=vortejo]
      interval: 3s
      start_period: 60s
    logging: *logging

  server-1: *server
  server-2: *server

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env}
      SERVERS: server-1:8080 server-2:8080
    volumes:
      - ../Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        ipv4_address: 172.29.80.2
    logging: *logging

  prometheus:
    image: prom/prometheus:v3
    profiles: [metrics]
    restart: unless-stopped
    command: [--config.file=/etc/prometheus/compose.yml, --storage.tsdb.path=/prometheus]
    ports: ["127.0.0.1:9090:9090"]  # It asks for no password.
    volumes:
      - ../prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    networks: [front]
    logging: *logging

networks:
  front:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25  # The proxy's address is never given to another container.
  back:
    internal: true

volumes:
  certificates:
  key:
  metrics:
  postgres:
