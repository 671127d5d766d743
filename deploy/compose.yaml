# It reads .env beside it (see casino.env.example), and tls/fullchain.pem and tls/privkey.pem.
name: casino

x-casino: &casino
  image: casino-tables
  pull_policy: never # The migrate service builds it.
  env_file: .env
  environment:
    OWNER_DATABASE_URL: "" # Only the migration may have the owner's rights.
  volumes: ["checkpoints:/var/lib/casino/checkpoints", "archives:/var/lib/casino/archives"]
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }

services:
  migrate:
    <<: *casino
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build # At every `up`, or an upgrade would run the image that is there.
    command: [migrate, --service-role, casino]
    environment:
      DATABASE_URL: ${OWNER_DATABASE_URL:?the owner's address is needed to migrate}
    restart: "no"
    depends_on: {}
  web-1:
    <<: *casino
    command: [serve, web, --port, "8001"]
    network_mode: host
  web-2:
    <<: *casino
    command: [serve, web, --port, "8002"]
    network_mode: host
  clocks:
    <<: *casino
    command: [serve, clocks]
    deploy: { replicas: 2 }
  chores:
    <<: *casino
    command: [serve, chores]
  beat:
    <<: *casino
    command: [serve, beat]
  proxy:
    image: nginx:1.26
    network_mode: host
    restart: unless-stopped
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/casino/tls:ro
  # Optional: start it with --profile redis, and set CELERY_BROKER_URL=redis://redis
  redis:
    image: valkey/valkey:8
    command: [valkey-server, --save, ""]
    profiles: [redis]
    restart: unless-stopped

volumes:
  archives:
  checkpoints:
