# From the repository's root, a server on port 7625:
#   docker compose -f docker/compose.yaml up -d
# A password, a domain and TLS are set in docker/.env: see docs/hosting.md.
name: snake

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  snake:
    <<: *confined
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      # SNAKE_PUBLISH=127.0.0.1:7625 leaves the proxy as the only way in from outside.
      - "${SNAKE_PUBLISH:-7625}:7625"
    environment:
      # Passed on if they are set.
      SNAKE_PASSWORD:
      SNAKE_PUBLIC_URL:
      # Only Caddy is believed about a player's address.
      SNAKE_TRUSTED_PROXY: 172.29.76.250/32
    volumes:
      - data:/data

  caddy:
    <<: *confined
    profiles: [tls]
    image: caddy:2-alpine
    command: [caddy, reverse-proxy, --from, "${SNAKE_DOMAIN:-localhost}", --to, "snake:7625"]
    # The image marks its program with this capability, so it does not start without it.
    cap_add: [NET_BIND_SERVICE]
    depends_on: [snake]
    ports: ["80:80", "443:443"]
    networks:
      default:
        ipv4_address: 172.29.76.250
    volumes:
      - certificates:/data
    tmpfs: [/config]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.76.0/24

volumes:
  data:
  certificates:
