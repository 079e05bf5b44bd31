# Three servers behind HAProxy, on one PostgreSQL. From the repository's root:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >docker/cluster/.env
#   docker compose -f docker/cluster/compose.yaml up -d
# docs/cluster.md has the rest.
name: snake-cluster

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-server: &server
  <<: *confined
  build:
    context: ../..
    dockerfile: docker/Dockerfile
  depends_on:
    postgres:
      condition: service_healthy
  volumes:
    # Your own modes, maps, word list and rotation, which all the servers must have alike.
    - data:/data

x-settings: &settings
  SNAKE_DATABASE: postgres://snake:${POSTGRES_PASSWORD:?set it in docker/cluster/.env}@postgres/snake
  # Only HAProxy is believed about a player's address.
  SNAKE_TRUSTED_PROXY: 172.29.77.10/32
  SNAKE_ADMIN_LISTEN: 0.0.0.0:7626
  # Passed on if they are set.
  SNAKE_ADMIN_TOKEN:
  SNAKE_PASSWORD:
  SNAKE_PUBLIC_URL:

services:
  # The letters and the addresses are the same as in haproxy.cfg.
  one:
    <<: *server
    environment: { <<: *settings, SNAKE_LETTERS: BCDFGHJ }
    networks: { default: { ipv4_address: 172.29.77.11 } }
    ports: ["127.0.0.1:7626:7626"]

  two:
    <<: *server
    environment: { <<: *settings, SNAKE_LETTERS: KLMNPQR }
    networks: { default: { ipv4_address: 172.29.77.12 } }

  three:
    <<: *server
    environment: { <<: *settings, SNAKE_LETTERS: STVWXZ }
    networks: { default: { ipv4_address: 172.29.77.13 } }

  proxy:
    <<: *confined
    image: haproxy:2.8-alpine
    networks: { default: { ipv4_address: 172.29.77.10 } }
    ports: ["${SNAKE_PUBLISH:-7625}:7625"]
    ulimits: { nofile: 65536 }
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro

  postgres:
    <<: *confined
    image: postgres:15-alpine
    user: postgres
    environment:
      POSTGRES_USER: snake
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, snake]
      interval: 2s
      retries: 30
    volumes:
      - database:/var/lib/postgresql/data
    tmpfs: ["/run/postgresql:mode=1777", /tmp]

networks:
  default:
    ipam:
      config:
        # Addresses that are not set above come from the upper half.
        - subnet: 172.29.77.0/24
          ip_range: 172.29.77.128/25

volumes:
  data:
  database:
