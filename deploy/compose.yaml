# Tablelog on the internet: one server, its Postgres, and Caddy for TLS. See docs/hosting.md.
# It reads TABLELOG_DOMAIN, TABLELOG_HOST_KEY and POSTGRES_PASSWORD from deploy/.env.
name: tablelog

services:
  tablelog:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      TABLELOG_DATABASE_URL: postgresql://tablelog@postgres/tablelog
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      TABLELOG_HOST_KEY: ${TABLELOG_HOST_KEY:?set it in deploy/.env}
      TABLELOG_PUBLIC_URL: https://${TABLELOG_DOMAIN:?set it in deploy/.env}
      # No port is published, so only Caddy reaches it, from whichever private range Docker picks.
      TABLELOG_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - tablelog:/data
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tablelog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the image's first start runs a short-lived server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tablelog]
      interval: 5s
      retries: 12
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      TABLELOG_DOMAIN: ${TABLELOG_DOMAIN:?set it in deploy/.env}
      TABLELOG_UPSTREAM: tablelog:8420
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    restart: unless-stopped

volumes:
  tablelog:
  postgres:
  caddy:
